"""The examples of the manual, so that tests run what readers copy."""

import re

from support.files import CHECKOUT


def examples(page, language):
    text = (CHECKOUT / page).read_text(encoding="utf-8")
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```$", text)
