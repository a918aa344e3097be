"""The entry point of `whist` and `python -m whist_score`."""

import gc


def main() -> None:
    # Imports make many objects and no garbage, so collecting during them only costs time.
    gc.disable()
    from whist_score.cli.app import run

    gc.freeze()
    gc.set_threshold(500_000)  # More objects than the index of 10,000 games makes.
    gc.enable()
    try:
        run()
    finally:
        gc.freeze()  # Nor is there any point in collecting on the way out.


if __name__ == "__main__":
    main()
