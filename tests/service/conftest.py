import pytest
from service.client import Client


@pytest.fixture
def client():
    return Client()
