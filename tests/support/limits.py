"""Ways to start a child process with less than its parent has. Each is a `preexec_fn`."""

import ctypes
import os
import resource
import signal

_PR_CAPBSET_DROP = 24
_CAP_DAC_OVERRIDE, _CAP_DAC_READ_SEARCH = 1, 2


def limited(kind, most):
    def apply():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(kind, (most, most))

    return apply


within_2_gb = limited(resource.RLIMIT_AS, 2 << 30)


def unprivileged():
    """Make the permissions of files hold for root too, as whom CI often runs."""
    for capability in (_CAP_DAC_OVERRIDE, _CAP_DAC_READ_SEARCH) if os.geteuid() == 0 else ():
        if ctypes.CDLL(None).prctl(_PR_CAPBSET_DROP, capability, 0, 0, 0):
            raise OSError("cannot drop a capability")
