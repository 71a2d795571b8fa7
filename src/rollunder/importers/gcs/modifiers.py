"""The modifiers and notes of an attack that are no figure of its damage."""

POWER_SOURCE = (
    r"^(?:power modifier|magical|sorcery|chi|psionic|elemental|biological|divine|holy|unholy|nature"
    r"|super|spirit|telepathy|\w+kinesis)\b"
)
"""A pattern for what a power comes from. No encounter shuts one off."""
