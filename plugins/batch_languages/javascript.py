"""JavaScript, run by Node.js."""

import sys

from batch import Language, Message
from batch_languages import common

# Node does not ask the system how much stack it has. That is 64 MiB for a run on Linux, and 8 MiB elsewhere.
_STACK_KIB = 63_000 if sys.platform == "linux" else 7000

JAVASCRIPT = Language(
    name="javascript",
    extensions=(".js", ".mjs", ".cjs"),
    build=["node --check {entry}"],
    run=f"node --max-old-space-size={{memory}} --stack-size={_STACK_KIB} --require {{support}}/dialogs.js {{entry}}",
    sample="console.log('ok');\n",
    # A line at the margin that does more than define or export something.
    main=r"^(?!(?:async |export |function|class |import |module\.|exports\.|(?:const|let|var) )|[\s})\]\"]).|\bstdin\b",
    imports=r"""(?:\brequire\s*\(|\bfrom|\bimport)\s*["'](\.[^"'\n]*)["']""",
    looks_like=r"\bconsole\.log\(",
    comments=common.SLASH_COMMENTS,
    strings=r""""(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|`(?:\\.|[^`\\])*`""",
    support=common.SUPPORT / "javascript",
    environment={"NO_COLOR": "1"},
    error=r"^(?:file:/*)?(?P<file>.+):(?P<line>\d+)\n(?s:.*?)^(?P<text>\w*Error: .*)",
    exception=r"^(?P<text>\w*Error(?: \[\w+\])?: .*)",
    place=r"(?:^|\(|at )(?:file:/*)?(?P<file>[^:()\n]+):(?P<line>\d+)",
    out_of_memory=r"heap out of memory|Array buffer allocation failed",
    hints={
        "of (?:undefined|null)": common.NO_VALUE,
        "call stack size": common.DEEP_RECURSION,
        "ENOENT": common.NO_FILE,
    },
    doubts={
        r"ReferenceError: (?:document|window) is not defined": Message("it is written for a browser"),
        r"Cannot find (?:module|package) '[^./]": common.NO_LIBRARY,
        r"import statement outside a module|\.(?:toSorted|toReversed|groupBy) is not a function": common.TOO_NEW,
    },
)
