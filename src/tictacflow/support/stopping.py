"""Lets a program that is told to end tidy up first, as it does after Ctrl-C."""

import signal


def treat_ending_as_ctrl_c() -> None:
    """From now on, `kill` and a closed terminal raise `KeyboardInterrupt`."""
    for name in ("SIGTERM", "SIGHUP", "SIGBREAK"):
        number = getattr(signal, name, None)
        if number and signal.getsignal(number) == signal.SIG_DFL:  # Not under `nohup`.
            signal.signal(number, signal.default_int_handler)
