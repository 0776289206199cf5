"""Written by `python -m benchmarks.tune options --batches 1 --games 60 --seed 0`."""

OPTIONS: dict[str, tuple[float, float, float]] = {
    "more_cards": (0.79, -1.57, 0.40),
    "partner_color": (1.18, 0.76, 0.27),
    "partner_color_share": (0.73, 1.76, 0.29),
    "partner_next": (0.40, 1.92, -2.31),
    "partner_next_fits": (0.12, 2.33, -1.75),
    "partner_next_goes_out": (5.24, 0.14, 0.43),
    "partner_sooner": (-1.19, -0.05, -1.34),
    "partner_swap": (2.01, 0.30, 0.30),
}
