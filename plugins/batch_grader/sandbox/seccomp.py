"""A filter of system calls, for what Landlock leaves open: sockets, files' attributes, and state that lasts."""

import errno
import os
import platform
import struct
import sys
from collections.abc import Sequence
from functools import cache

_MACHINES = {"x86_64": (0, 0xC000003E), "aarch64": (1, 0xC00000B7)}  # the column below, and the kernel's name for it

# Each call's number on those two machines.
_ABSENT = -1
_REFUSED = {
    "socket": (41, 198), "io_uring_setup": (425, 425), "unshare": (272, 97), "truncate": (76, 45),
    "shmget": (29, 194), "shmat": (30, 196), "shmctl": (31, 195), "semget": (64, 190), "semop": (65, 193),
    "semctl": (66, 191), "semtimedop": (220, 192), "msgget": (68, 186), "msgsnd": (69, 189), "msgrcv": (70, 188),
    "msgctl": (71, 187), "mq_open": (240, 180), "mq_unlink": (241, 181), "add_key": (248, 217),
    "request_key": (249, 218), "keyctl": (250, 219),
    "setxattr": (188, 5), "lsetxattr": (189, 6), "fsetxattr": (190, 7), "setxattrat": (463, 463),
    "removexattr": (197, 14), "lremovexattr": (198, 15), "fremovexattr": (199, 16), "removexattrat": (466, 466),
    "file_setattr": (469, 469),
}  # fmt: skip
# These seem to succeed and do nothing, since compilers and runtimes call them.
# No process can thus leave the program's group.
_IGNORED = {
    "setsid": (112, 157), "setpgid": (109, 154), "chmod": (90, _ABSENT), "fchmod": (91, 52), "fchmodat": (268, 53),
    "fchmodat2": (452, 452), "chown": (92, _ABSENT), "fchown": (93, 55), "lchown": (94, _ABSENT), "fchownat": (260, 54),
    "utime": (132, _ABSENT), "utimes": (235, _ABSENT), "futimesat": (261, _ABSENT), "utimensat": (280, 88),
    "sched_setaffinity": (203, 122), "sched_setscheduler": (144, 119), "sched_setparam": (142, 118),
    "sched_setattr": (314, 274), "setpriority": (141, 140), "ioprio_set": (251, 30),
}  # fmt: skip
# The first argument of each is the process or thread that it acts on.
_SIGNALS = {
    "kill": (62, 129), "tkill": (200, 130), "tgkill": (234, 131), "rt_sigqueueinfo": (129, 138),
    "rt_tgsigqueueinfo": (297, 240),
}  # fmt: skip
_PRLIMIT, _SOCKETPAIR, _PIDFD_SEND_SIGNAL, _FCNTL, _IOCTL = (302, 261), (53, 199), (424, 424), (72, 25), (16, 29)
_OPEN, _OPENAT, _OPENAT2 = (2, _ABSENT), (257, 56), (437, 437)
# These commands name a process that gets a signal when a file is ready.
_F_SETOWN, _F_SETOWN_EX, _FIOSETOWN, _SIOCSPGRP = 8, 15, 0x8901, 0x8902

_LOAD, _AND, _IF_EQUAL, _IF_AT_LEAST, _RETURN = 0x20, 0x54, 0x15, 0x35, 0x06
_NUMBER, _MACHINE, _ARGUMENTS = 0, 4, 16
_ALLOW, _FAIL_WITH = 0x7FFF0000, 0x00050000
_OWN_ID = 0xFEEDFACE  # stands for the program's process id, which only the keeper knows
_FEW_RULES = 4
_X32_CALLS = 0x40000000
_SOCK_STREAM, _SOCK_SEQPACKET = 1, 5


def is_known_machine() -> bool:
    return platform.machine() in _MACHINES and sys.maxsize > 1 << 32


@cache
def call_filter(*, guard_signals: bool, guard_truncation: bool) -> list[bytes]:
    """A BPF program, in parts between which the process id goes. The guards do what an older Landlock does not."""
    column, machine = _MACHINES[platform.machine()]
    unknown = _step(_RETURN, _FAIL_WITH | errno.ENOSYS)
    rules: dict[tuple[int, int], list[bytes]] = {}
    for calls, error in ((_REFUSED, errno.EACCES), (_IGNORED, 0)):
        rules |= {call: [_step(_RETURN, _FAIL_WITH | error)] for call in calls.values()}
    # A process may act on itself, as `abort` does and the threads of Go and Java.
    for call in [_PRLIMIT, *(_SIGNALS.values() if guard_signals else ())]:
        rules[call] = _by_argument(0, allowed=[0, _OWN_ID])
    # A pair of datagram sockets could still send to any address; a connected pair is no more than a pipe.
    rules[_SOCKETPAIR] = _by_argument(1, mask=0xF, allowed=[_SOCK_STREAM, _SOCK_SEQPACKET])
    if guard_signals:
        rules[_PIDFD_SEND_SIGNAL] = [unknown]
        rules[_FCNTL] = _by_argument(1, refused=[_F_SETOWN, _F_SETOWN_EX])
        rules[_IOCTL] = _by_argument(1, refused=[_FIOSETOWN, _SIOCSPGRP])
    if guard_truncation:  # Landlock checks the right to write in every other mode
        unchecked = [os.O_TRUNC | os.O_RDONLY, os.O_TRUNC | os.O_ACCMODE]
        for call, flags in ((_OPEN, 1), (_OPENAT, 2)):
            rules[call] = _by_argument(flags, mask=os.O_TRUNC | os.O_ACCMODE, refused=unchecked)
        rules[_OPENAT2] = [unknown]  # its flags lie where a filter cannot look
    steps = [_step(_LOAD, _MACHINE), _step(_IF_EQUAL, machine, 1, 0), unknown]
    steps += [_step(_LOAD, _NUMBER), _step(_IF_AT_LEAST, _X32_CALLS, 0, 1), unknown]
    steps += _by_number(sorted((call[column], rule) for call, rule in rules.items() if call[column] != _ABSENT))
    return b"".join(steps).split(struct.pack("I", _OWN_ID))


def _by_number(rules: Sequence[tuple[int, list[bytes]]]) -> list[bytes]:
    """A binary search, since for each new process the kernel runs the filter on every call that there is."""
    if len(rules) <= _FEW_RULES:
        steps = [step for number, rule in rules for step in (_step(_IF_EQUAL, number, 0, len(rule)), *rule)]
        return [*steps, _step(_RETURN, _ALLOW)]
    middle = len(rules) // 2
    lower = _by_number(rules[:middle])
    return [_step(_IF_AT_LEAST, rules[middle][0], len(lower), 0), *lower, *_by_number(rules[middle:])]


def _by_argument(
    index: int, *, mask: int = 0xFFFFFFFF, allowed: Sequence[int] = (), refused: Sequence[int] = ()
) -> list[bytes]:
    """Either only the values `allowed` pass, or all but those `refused`."""
    allow, refuse = _step(_RETURN, _ALLOW), _step(_RETURN, _FAIL_WITH | errno.EACCES)
    steps = [_step(_LOAD, _ARGUMENTS + 8 * index), _step(_AND, mask)]
    for value in allowed or refused:
        steps += [_step(_IF_EQUAL, value, 0, 1), allow if allowed else refuse]
    return [*steps, refuse if allowed else allow]


def _step(operation: int, value: int, skip_if_true: int = 0, skip_if_false: int = 0) -> bytes:
    return struct.pack("HBBI", operation, skip_if_true, skip_if_false, value)
