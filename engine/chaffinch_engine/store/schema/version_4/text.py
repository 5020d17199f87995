"""Replaces the English prose in `moves.rule` with the codes of `types/move_causes.py`."""

# The text that earlier releases stored, as (code, prefix, suffix). A rule's value is in between.
_FORMATS = (
    ("sender:", "the sender is ", ""),
    ("domain:", "the sender''s domain is ", ""),
    ("list:", "the mailing list is ", ""),
    ("subject:", "the subject contains “", "”"),
    ("text:", "the text contains “", "”"),
    ("subject-longer:", "the subject is longer than ", " characters"),
)

STATEMENTS = (
    # First, because "the sender is in your address book" has the prefix of a sender rule.
    """UPDATE moves SET rule = CASE rule
        WHEN 'you blocked this sender''s mailings' THEN 'blocked'
        WHEN 'you unsubscribed from this sender''s mailings' THEN 'unsubscribed'
        WHEN 'it answers a message that you sent' THEN 'private-reply'
        WHEN 'a rule of yours allows this sender' THEN 'allow-rule'
        WHEN 'you have written to this sender' THEN 'correspondent'
        WHEN 'the sender is in your address book' THEN 'contact'
        WHEN 'you have rescued this sender''s mail before' THEN 'confirmed'
        ELSE rule END WHERE rule != ''""",
    *(
        f"""UPDATE moves SET rule = '{code}' ||
        substr(rule, length('{prefix}') + 1, length(rule) - length('{prefix}{suffix}'))
        WHERE rule GLOB '{prefix}*{suffix}'"""
        for code, prefix, suffix in _FORMATS
    ),
    # `decider` now selects the keywords of a move, and format 1 did not record it.
    """UPDATE moves SET decider = iif(rule IN ('blocked', 'unsubscribed'), 'unsubscribed', 'rule')
    WHERE decider IS NULL AND to_junk AND rule != ''""",
)
