import pytest


@pytest.fixture(params=["Kards-v0", "BossFight-v0"])
def env_id(request):
    return request.param
