"""Links as chat programs pass them on."""

import json
import shutil
import subprocess
from pathlib import Path
from urllib.parse import quote

import pytest

from tests.playground.test_editor import LEAD_LOW, fragment

SHARE = Path(__file__).parents[2] / "playground" / "src" / "share.js"


@pytest.mark.skipif(not shutil.which("node"), reason="needs Node.js")
def test_a_link_opens_whatever_a_chat_program_has_added():
    link = fragment(LEAD_LOW)
    tails = [".", ")", ").", ",", "!?", ">", "%29", "%22", "%E2%80%9D", "…", "*", "_", "__.", ".Then", "&utm=chat"]
    links = [link + tail for tail in tails]
    links += [
        "#" + quote(link[1:] + ")"),
        "#" + quote(quote(link[1:] + ")")),
        link[:9] + "".join(f"%{ord(each):02X}" for each in link[9:]),
        link[:40] + "%0A" + link[40:],
    ]
    script = f"""
        import {{ holdsRules, rulesIn }} from {json.dumps(SHARE.as_uri())};
        globalThis.FILE_BYTES = 2 ** 18;
        const read = (link) => holdsRules(link) && rulesIn(link).catch((error) => error.message);
        console.log(JSON.stringify(await Promise.all({json.dumps(links)}.map(read))));
    """
    output = subprocess.check_output(["node", "--input-type=module"], input=script, encoding="utf-8")
    assert json.loads(output) == [LEAD_LOW] * len(links)
