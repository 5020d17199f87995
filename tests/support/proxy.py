"""A TLS proxy that records an IMAP session and injects faults into it."""

import asyncio
import re
import ssl
import threading
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.support.loopback import HOST, CertificateAuthority

MAX_LINE_BYTES = 2**24
PACKET_INTERVAL_SECONDS = 0.05
MIN_THROTTLE_SLEEP_SECONDS = 0.01  # shorter sleeps would overshoot
DISCONNECT = object()


@dataclass
class Fault:
    """An action for commands that match `pattern`: after `skip` matches, `times` times."""

    pattern: str
    action: object
    times: float
    skip: int = 0
    hit_count: int = 0

    def trigger(self):
        outcome = self.action()
        self.hit_count += 1
        return outcome


@dataclass(eq=False)
class _Connection:
    client: asyncio.StreamWriter
    server: asyncio.StreamWriter
    tag: bytes = b""
    command: str = ""
    is_blackholed: bool = False
    append_byte_count: int = 0  # what remains of an APPEND's literal, which is not a command
    # Responses are buffered until the pending faults have been triggered.
    buffered_responses: list = field(default_factory=list)
    pending_faults: tuple = ()

    def blackhole(self):
        self.is_blackholed = True

    def abort(self):
        for writer in (self.client, self.server):
            if not writer.is_closing():
                writer.transport.abort()


class Proxy:
    """Use as a context manager, in front of a server. Point an account at `server`.

    Patterns are regular expressions, matched at the start of a command without its tag.
    """

    def __init__(self, host, round_trip_seconds=0.0, bytes_per_second=float("inf")):
        self._upstream = host.server
        self.round_trip_seconds = round_trip_seconds
        self.bytes_per_second = bytes_per_second  # towards the client, shared by its connections
        self._bandwidth_free_at = 0.0
        self.is_reachable = True
        self.total_connection_count = self.peak_connection_count = 0
        self._open_connections = set()
        self.clear_faults()
        self.reset_counts()

    def __enter__(self):
        self._directory = TemporaryDirectory(prefix="proxy-")
        authority = CertificateAuthority(Path(self._directory.name))
        context = authority.create_server_context()
        self._loop = asyncio.new_event_loop()
        self._listener = self._loop.run_until_complete(
            asyncio.start_server(self._serve_client, HOST, 0, ssl=context, limit=MAX_LINE_BYTES)
        )
        port = self._listener.sockets[0].getsockname()[1]
        self.server = replace(self._upstream, port=port, ca_file=authority.ca_file)
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        return self

    def __exit__(self, *_):
        asyncio.run_coroutine_threadsafe(self._shut_down(), self._loop).result()
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()
        self._directory.cleanup()

    def reset_counts(self):
        self.commands = []
        self.round_trips = self.bytes_received = 0  # from the client's side

    def clear_faults(self):
        self._before_faults, self._after_faults, self._rewrites = [], [], []
        self._translations = {}

    def find_commands(self, pattern):
        return [command for command in self.commands if re.match(pattern, command)]

    @property
    def open_connection_count(self):
        return len(self._open_connections)

    @property
    def idle_connection_count(self):
        """The number of connections in IDLE that are not blackholed."""
        return sum(
            connection.command == "IDLE" and not connection.is_blackholed
            for connection in list(self._open_connections)
        )

    def run_before(self, pattern, action, times=1, skip=0):
        """Call `action()` before the server receives the command. It may return DISCONNECT."""
        return _add_fault(self._before_faults, Fault(pattern, action, times, skip))

    def run_after(self, pattern, action, times=1, skip=0):
        """Call `action()` after the server has responded, before the client receives anything."""
        return _add_fault(self._after_faults, Fault(pattern, action, times, skip))

    def disconnect_before(self, pattern, times=1, skip=0):
        return self.run_before(pattern, lambda: DISCONNECT, times, skip)

    def disconnect_after(self, pattern, times=1, skip=0):
        return self.run_after(pattern, lambda: DISCONNECT, times, skip)

    def stub_response(self, pattern, status, times=float("inf")):
        """Respond with `status`, such as "NO [LIMIT] Slow down", and do not forward the command."""
        return self.run_before(pattern, lambda: _StubResponse(status), times)

    def rewrite_commands(self, old, new):
        """Replace `old` by `new` in every command that is forwarded to the server."""
        self._translations[old.encode()] = new.encode()

    def rewrite_responses(self, pattern, transform):
        """Replace each response by `transform(response)`. A list is sent as separate packets."""
        self._rewrites.append((pattern, transform))

    def disconnect_all(self):
        self._apply_to_connections(_Connection.abort)

    def inject_response(self, response):
        self._apply_to_connections(lambda connection: connection.client.write(response))

    def blackhole_connections(self):
        """Drop all traffic on the open connections without closing them. New ones work."""
        self._apply_to_connections(_Connection.blackhole)

    def _apply_to_connections(self, action):
        async def apply_action():
            for connection in self._open_connections:
                action(connection)

        asyncio.run_coroutine_threadsafe(apply_action(), self._loop).result()

    async def _shut_down(self):
        self._listener.close()
        tasks = asyncio.all_tasks() - {asyncio.current_task()}
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    async def _serve_client(self, client_reader, client):
        self.total_connection_count += 1
        with suppress(OSError, asyncio.CancelledError):
            if self.is_reachable:
                await self._relay_connection(client_reader, client)
        client.close()

    async def _relay_connection(self, client_reader, client):
        context = ssl.create_default_context(cafile=self._upstream.ca_file)
        server_reader, server = await asyncio.open_connection(
            HOST, self._upstream.port, ssl=context, limit=MAX_LINE_BYTES
        )
        connection = _Connection(client, server)
        self._open_connections.add(connection)
        self.peak_connection_count = max(self.peak_connection_count, len(self._open_connections))
        responses = asyncio.create_task(self._forward_responses(connection, server_reader))
        try:
            partial_line = b""
            while data := await client_reader.read(MAX_LINE_BYTES):
                *lines, partial_line = (partial_line + data).split(b"\n")
                for index, line in enumerate(lines):
                    await self._forward_command(connection, line + b"\n", is_pipelined=index > 0)
        finally:
            self._open_connections.discard(connection)
            # The connection closed before the response, so these faults were not triggered.
            for fault in connection.pending_faults:
                fault.times += 1
            responses.cancel()
            connection.abort()

    async def _forward_command(self, connection, line, is_pipelined):
        if connection.is_blackholed:
            return
        self.round_trips += not is_pipelined
        if connection.append_byte_count > 0:
            connection.append_byte_count -= len(line)
            connection.server.write(line)
            return
        tag, _, command = line.rstrip(b"\r\n").partition(b" ")
        if command:  # else DONE, or a response to a SASL challenge
            connection.tag = tag
        connection.command = (command or tag).decode(errors="replace")
        self.commands.append(connection.command)
        await asyncio.sleep(0 if is_pipelined else self.round_trip_seconds)
        outcome = await _trigger_faults(_take_due_faults(self._before_faults, connection.command))
        if outcome is DISCONNECT:
            connection.abort()
        elif isinstance(outcome, _StubResponse):
            connection.client.write(connection.tag + f" {outcome}\r\n".encode())
        else:
            # Else a pipelined command would replace a pending fault.
            if not connection.pending_faults:
                connection.pending_faults, connection.buffered_responses = (
                    _take_due_faults(self._after_faults, connection.command),
                    [],
                )
            if literal := re.fullmatch(r"APPEND .*\{(\d+)\+?\}", connection.command):
                connection.append_byte_count = int(literal[1]) + len(b"\r\n")
            for old, new in self._translations.items():
                line = line.replace(old, new)
            connection.server.write(line)

    async def _forward_responses(self, connection, server_reader):
        with suppress(OSError, asyncio.IncompleteReadError):
            while response := await _read_response(server_reader):
                if not connection.pending_faults or connection.append_byte_count > 0:
                    await self._send_response(connection, response)
                    continue
                connection.buffered_responses.append(response)
                if response.startswith((connection.tag + b" ", b"+")):
                    faults, connection.pending_faults = connection.pending_faults, ()
                    if await _trigger_faults(faults) is DISCONNECT:
                        connection.abort()
                    for buffered_response in connection.buffered_responses:
                        await self._send_response(connection, buffered_response)
        if not connection.is_blackholed:
            connection.client.close()

    async def _send_response(self, connection, response):
        packets = [response]
        for pattern, transform in self._rewrites:
            if re.match(pattern, connection.command):
                transformed = transform(b"".join(packets))
                packets = transformed if isinstance(transformed, list) else [transformed]
        for index, packet in enumerate(packets):
            if index:
                await asyncio.sleep(PACKET_INTERVAL_SECONDS)
            await self._throttle_bandwidth(len(packet))
            if not connection.is_blackholed and not connection.client.is_closing():
                self.bytes_received += len(packet)
                connection.client.write(packet)

    async def _throttle_bandwidth(self, size):
        now = self._loop.time()
        self._bandwidth_free_at = max(self._bandwidth_free_at, now) + size / self.bytes_per_second
        if self._bandwidth_free_at - now > MIN_THROTTLE_SLEEP_SECONDS:
            await asyncio.sleep(self._bandwidth_free_at - now - MIN_THROTTLE_SLEEP_SECONDS)


class _StubResponse(str):
    pass


def _add_fault(faults, fault):
    faults.append(fault)
    return fault


def _take_due_faults(faults, command):
    due = []
    for fault in faults:
        if fault.times and re.match(fault.pattern, command):
            fault.skip -= 1
            if fault.skip < 0:
                fault.times -= 1
                due.append(fault)
    return due


async def _trigger_faults(faults):
    for fault in faults:
        outcome = await asyncio.to_thread(fault.trigger)
        if outcome is DISCONNECT or isinstance(outcome, _StubResponse):
            return outcome
    return None


async def _read_response(reader):
    """Read one response, including its literals."""
    parts = [await reader.readline()]
    while literal := re.search(rb"\{(\d+)\}\r\n$", parts[-1][-16:]):
        parts += [await reader.readexactly(int(literal[1])), await reader.readline()]
    return b"".join(parts)
