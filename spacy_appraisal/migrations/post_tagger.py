"""Format 1 saved a tagger that no user could train, so the packaged network takes its place."""


def state(saved: object) -> None:
    """No state, which leaves the component's weights as they are."""
