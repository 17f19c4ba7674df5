from io import BytesIO

import pytest
from pypdf import PdfReader


class Pdf(PdfReader):
    def __init__(self, data):
        super().__init__(BytesIO(data))
        self.data = data
        self.texts = [squeezed(page.extract_text()) for page in self.pages]

    def says(self, *phrases):
        missing = [each for each in phrases if not self.holds(each)]
        assert not missing, f"Not in the PDF: {missing}"

    def holds(self, phrase):
        return squeezed(phrase) in "".join(self.texts)

    @property
    def bookmarks(self):
        def titles(items):
            return [titles(each) if isinstance(each, list) else each.title for each in items]

        return titles(self.outline)

    @property
    def links(self):
        notes = (each for page in self.pages for each in page.get("/Annots", ()))
        return [each.get_object()["/A"]["/URI"] for each in notes]


def squeezed(text):
    """Without spaces, since a line may break anywhere."""
    return "".join(text.replace("\u200b", "").split())


@pytest.fixture
def fetch(db):
    def fetch(client, address, **query):
        response = client.get(address, query)
        assert (response.status_code, response["Content-Type"]) == (200, "application/pdf")
        return Pdf(response.content)

    return fetch
