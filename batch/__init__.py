"""What a script or a plugin may use. These names and those in `batch.testing` are the whole public interface.

`_public.py` lists them. They are imported at their first use, so that the program is ready for Ctrl-C before that.
"""

TYPE_CHECKING = False  # `typing` itself takes long enough to import to be interrupted

if TYPE_CHECKING:
    from batch._public import *  # noqa: F403
    from batch._public import __version__ as __version__
else:

    def __getattr__(name):
        import batch._public as public

        if name == "__all__":
            return ["__version__", *(each for each in vars(public) if not each.startswith("_"))]
        if name != "__version__" and (name.startswith("_") or name not in vars(public)):
            raise AttributeError(f"module 'batch' has no attribute {name!r}")
        return getattr(public, name)

    def __dir__():
        return [*globals(), *__getattr__("__all__")]
