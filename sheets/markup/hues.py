"""The colour of each status, element and stat, on screen and on paper."""

TERM_HUES = {
    "bleed": 350, "blind": 230, "burn": 20, "mania": 320, "numb": 50, "poison": 110, "scared": 270,
    "earth": 30, "air": 150, "fire": 10, "ice": 190,
    "water": 210, "lightning": 50, "holy": 40, "dark": 280,
    "grace": 160, "intellect": 200, "might": 10, "spirit": 280,
}  # fmt: skip
