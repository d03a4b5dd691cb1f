"""What several views say of a product or its model."""

from amr_desktop.core.model import Model
from amr_desktop.core.take import BACKGROUND
from amr_desktop.gui.widgets.text import counted, tr
from amr_desktop.storage.product import Product
from amr_desktop.storage.training_set import is_simulated


def summary(model: Model) -> str:
    inspector = model.inspector
    if inspector is None:
        labels = [label for label in model.recogniser.labels if label != BACKGROUND]
        return tr("It names what it hears: {labels}.").format(labels=", ".join(labels))
    text = tr(
        "It has learnt {units}, listens from {start:g} to {end:g} s, "
        "and is set to fail {percent:g} % of good units."
    )
    return text.format(
        units=counted(inspector.units, tr("good unit"), tr("good units")),
        start=inspector.skip_s,
        end=inspector.skip_s + inspector.seconds,
        percent=inspector.false_rejects_percent,
    )


def cautions(model: Model, product: Product | None = None) -> list[str]:
    simulated = tr("Simulated: it learnt from the demo line, so it cannot test real units.")
    provisional = tr("Provisional: its limit rests on too few good units. Every result says so.")
    on_demo = is_simulated(model) or bool(product and product.simulated)
    return [simulated] * on_demo + [provisional] * model.provisional


def product_caption(product: Product) -> str:
    return f"{product.number} · {product.name}"
