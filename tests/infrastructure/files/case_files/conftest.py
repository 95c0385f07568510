import pytest

from domain.common.errors import Invalid
from infrastructure.files.case_files import read_cases


@pytest.fixture
def save(tmp_path):
    def save(name, content):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return save


@pytest.fixture
def read(save):
    return lambda name, content: [row.given for row in read_cases(save(name, content))]


@pytest.fixture
def turns(read):
    return lambda name, content: [turn for given in read(name, content) for turn in given["design"]["turns"]]


@pytest.fixture
def refusal(read):
    def refusal(name, content):
        with pytest.raises(Invalid) as raised:
            read(name, content)
        return str(raised.value)

    return refusal
