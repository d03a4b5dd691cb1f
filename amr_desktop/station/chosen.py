"""The product that the station is set to, kept up with its releases."""

from amr_desktop.core.errors import AmrError
from amr_desktop.core.inspection.verdict import Code, Reason
from amr_desktop.core.origin import Input, Origin
from amr_desktop.station.reasons import Refused, StationCode
from amr_desktop.storage.products import Products, Released


class ChosenProduct:
    def __init__(self, products: Products, number: int | None) -> None:
        self._products, self._number = products, number
        self._revision = -1  # of the products, when this one was loaded
        self.released: Released | None = None
        self.why_none = Reason(StationCode.NO_PRODUCT, "Choose a product.")

    def choose(self, number: int) -> None:
        try:
            self._load(number)
        except AmrError as error:
            raise Refused(StationCode.UNKNOWN_PRODUCT, str(error)) from error

    def follow_releases(self) -> None:
        """Called between tests only, so that a test finishes on the model that it began with."""
        if self._number is not None and self._revision != self._products.revision:
            try:
                self._load(self._number)
            except AmrError as error:
                self.released, self._revision = None, self._products.revision
                self.why_none = Reason(StationCode.NO_PRODUCT, str(error))

    def require(self) -> Released:
        if self.released is None:
            raise Refused(self.why_none.code, self.why_none.text)
        return self.released

    def why_not(self, heard: Input) -> Reason | None:
        """Why it cannot be tested on this input, if it cannot."""
        if self.released is None:
            return self.why_none
        inspector = self.released.model.inspector
        if inspector is None:
            text = "This product names machines. It gives no verdict."
            return Reason(StationCode.NO_LIMITS, text)
        if self.released.product.simulated and heard.origin == Origin.MICROPHONE:
            text = "This product was trained on the demo line. Choose another for real units."
            return Reason(StationCode.WRONG_SOURCE, text)
        if heard.rate < inspector.min_rate:
            text = (
                f"The source runs at {heard.rate} Hz, but this product needs {inspector.min_rate} "
                "Hz. Raise the rate in the system's sound settings."
            )
            return Reason(Code.LOW_RATE, text)
        return None

    def _load(self, number: int) -> None:
        revision = self._products.revision  # read first: a change meanwhile must not be missed
        self.released = self._products.load(number)
        self._number, self._revision = number, revision
