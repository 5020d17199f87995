"""The time limits that tests override. Any other limit is a constant in the module that uses it."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True, kw_only=True)
class Timing:
    """`Service` passes this to its components, and front ends read `Service.timing`."""

    # Per read or write on an IMAP socket.
    socket_timeout_seconds: float = 30.0
    # Per IMAP command, for a server that keeps sending but never completes.
    command_timeout_seconds: float = 300.0
    # For the second connection, which reads the fingerprint of an untrusted certificate.
    certificate_fetch_timeout_seconds: float = 10
    # Long enough to type the keyring's password.
    keyring_timeout_seconds: float = 60
    # Long enough to type a passphrase.
    password_command_timeout_seconds: float = 60
    # For all server discovery lookups together, while the user waits.
    discovery_timeout_seconds: float = 10
    # For connecting, and again for the whole one-click unsubscribe request.
    unsubscribe_timeout_seconds: float = 15

    # Below Gmail's 10-minute IDLE limit. Renewal also detects a dead connection.
    idle_renewal_interval_seconds: float = 240.0
    # Without IDLE, and for watched folders other than the Inbox.
    poll_interval_seconds: float = 30.0
    # Shorter than `idle_renewal_interval_seconds`, so that every renewal polls `$Junk`.
    keyword_poll_interval_seconds: float = 200.0
    # No step of a whole-Inbox scan starts after this, which bounds the delay to new mail. A sync
    # cycle between rounds takes about 2 s on a distant server, so shorter rounds slow the scan.
    inbox_round_seconds: float = 5.0
    # Twice `command_timeout_seconds`. A watcher that is inactive for longer is reported.
    stall_timeout_seconds: float = 600.0
    # Caps the backoff after any error except a rejected sign-in. Most errors have a lower cap.
    max_reconnect_delay_seconds: float = 600.0
    # Caps the backoff after a rejected sign-in, at a rate too low to trigger an account lockout.
    max_sign_in_retry_delay_seconds: float = 14_400.0
    # Shorter than for a rejected password: Proton Bridge reports an unknown user while it starts.
    initial_unknown_user_retry_delay_seconds: float = 15.0
    # Doubles with each failure to fetch the same message.
    initial_fetch_retry_delay_seconds: float = 30.0
    # Bounds the delay in detecting another process's change.
    supervisor_tick_interval_seconds: float = 2.0
    # An older status report means that the supervisor has hung: it writes one every 30 s.
    max_report_age_seconds: float = 180.0

    # A watcher waits for a random time up to this, so that two computers do not both append.
    max_digest_delay_seconds: float = 300.0
    # Local time. No digest is written earlier in the day, because it may ring a phone.
    earliest_digest_hour: int = 7

    # A message that another account junked this recently may have been delivered to both accounts.
    same_delivery_window_seconds: float = 60
    # The user has this long to correct a message before self-training may label it.
    self_training_grace_seconds: float = 7 * 24 * 60 * 60

    # The app reports no shorter outage, because those are normal for a laptop.
    offline_timeout_ms: int = 10 * 60_000
    # The app polls, because no event signals a stalled engine.
    status_poll_interval_seconds: float = 60
    # A closed window is destroyed after this delay, to free its memory.
    window_release_delay_ms: int = 5000
    # Activations are ignored for this long, because macOS also activates an app started at login.
    activation_delay_ms: int = 3000
    # Recomputing the review queue takes seconds, so new mail triggers it at most this often.
    min_review_recompute_interval_ms: int = 30_000
    # The demo delivers frequently for its first minute, to show each feature.
    demo_initial_intervals_seconds: tuple[float, ...] = (1.0,) + (5.0,) * 12


DEFAULT_TIMING = Timing()
