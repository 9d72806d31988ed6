__pyx_capi__: dict[str, object]
BOT_NAMES: tuple[str, ...]
