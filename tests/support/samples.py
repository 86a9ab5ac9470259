"""Invented messages and drawn shapes, as a table or as a folder with a subfolder for each class."""

import random

import pandas as pd
from PIL import Image, ImageDraw

COMMON = "the a to you we it for now today please and is on at".split()  # noqa: SIM905
OWN = {
    "ham": "lunch mum train late home meeting tomorrow sorry".split(),  # noqa: SIM905
    "spam": "prize free claim winner cash urgent offer bonus".split(),  # noqa: SIM905
}


def messages(rows=90, seed=0):
    """Each has three words of its class among common ones. A third are spam."""
    dice = random.Random(seed)
    labels = ["spam" if at % 3 == 0 else "ham" for at in range(rows)]
    words = (dice.choices(OWN[label], k=3) + dice.choices(COMMON, k=5) for label in labels)
    texts = [" ".join(dice.sample(each, len(each))).capitalize() + "." for each in words]
    return pd.DataFrame({"message": texts, "label": labels})


def save_texts(folder, table, suffix=".txt"):
    for at, (text, label) in enumerate(table[["message", "label"]].to_numpy()):
        (folder / label).mkdir(parents=True, exist_ok=True)
        (folder / label / f"{at:03}{suffix}").write_text(text, encoding="utf-8")
    return folder


def shape(name, dice, size=(60, 60)):
    """A black ring or bar on white, of about the same size and place each time."""
    picture = Image.new("RGB", size, "white")
    x, y = (side * dice.uniform(0.45, 0.55) for side in size)
    reach, draw = min(size) * dice.uniform(0.28, 0.4), ImageDraw.Draw(picture)
    if name == "ring":
        draw.ellipse([x - reach, y - reach, x + reach, y + reach], None, "black", min(size) // 10)
    else:
        draw.rectangle([x - reach / 4, y - reach, x + reach / 4, y + reach], "black")
    return picture


def save_pictures(folder, each=15, seed=0):
    dice = random.Random(seed)
    for name in ("bar", "ring"):
        (folder / name).mkdir(parents=True)
        for at in range(each):
            picture = shape(name, dice, (dice.randint(50, 90), dice.randint(50, 90)))
            picture.save(folder / name / f"{at:03}{dice.choice(['.png', '.JPG'])}")
    return folder
