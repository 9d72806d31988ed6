"""Choosing torch's device, and setting the CPU up for many small steps."""

import ctypes
import platform

import torch

from ..networks.distribution import Choices

M_TRIM_THRESHOLD, M_MMAP_THRESHOLD = -1, -3  # of glibc's malloc.h


def checked_device(name: str) -> torch.device:
    """One on which training's rarest operations work: an older MPS lacks them."""
    try:
        device = torch.device(("cuda" if torch.cuda.is_available() else "cpu") if name == "auto" else name)
        ids = torch.zeros(1, dtype=torch.int64, device=device)
        table = torch.zeros(1, 1, device=device, requires_grad=True)
        choices = Choices(1, ids, ids, torch.nn.functional.embedding_bag(ids, table, ids, mode="sum")[0])
        torch.autograd.grad(choices.log_prob(choices.mode()), table)[0].item()
    except (RuntimeError, AssertionError, ImportError) as error:  # torch raises each, by device
        raise ValueError(f"the device {name!r} cannot be used: {str(error).splitlines()[0][:200]}") from None
    return device


def keep_freed_memory() -> None:
    """glibc hands large blocks back at once, so that every step's tensors would fault on each page again."""
    if platform.libc_ver()[0] == "glibc":
        mallopt = ctypes.CDLL(None).mallopt
        mallopt(M_MMAP_THRESHOLD, 32 << 20)
        mallopt(M_TRIM_THRESHOLD, 1 << 30)
