class UsageError(ValueError):
    """A caller's mistake. The message names the cause and the fix, and the environment is unchanged."""


class AgentError(UsageError):
    """A Python agent has the wrong form, or has given an answer that cannot be played."""


class BridgeError(RuntimeError):
    """The Node process is missing, is of another version, has failed, or has ended."""


class IllegalActionWarning(UserWarning):
    """An illegal action has lost a game."""
