"""The environment variables that a server needs, for a host that passes on only those that it is told."""

from mtprobe.config import load_profiles

_SERVICES = (
    "OPENAI_API_KEY OPENAI_BASE_URL ANTHROPIC_API_KEY ANTHROPIC_BASE_URL DEEPL_AUTH_KEY DEEPL_API_KEY "
    "DEEPL_SERVER_URL GOOGLE_TRANSLATE_API_KEY GOOGLE_API_KEY GOOGLE_TRANSLATE_ENDPOINT AZURE_TRANSLATOR_KEY "
    "AZURE_TRANSLATOR_REGION AZURE_TRANSLATOR_ENDPOINT MDC_API_KEY MDC_API_URL"
)
_OWN = (
    "MTPROBE_HOME MTPROBE_CONFIG MTPROBE_DEVICE MTPROBE_MODEL_MEMORY_GB MTPROBE_RAY MTPROBE_RAY_WORKERS "
    "MTPROBE_MEANING_PRECISION MTPROBE_GITHUB_URL"
)
# Read by the libraries that find folders, fetch models and reach the network.
_LIBRARIES = (
    "XDG_CONFIG_HOME XDG_DATA_HOME XDG_CACHE_HOME HF_HOME HF_HUB_CACHE HF_TOKEN HF_ENDPOINT HF_HUB_OFFLINE "
    "CUDA_VISIBLE_DEVICES HTTPS_PROXY HTTP_PROXY NO_PROXY SSL_CERT_FILE"
)


def server_variables() -> list[str]:
    """Names only. Those that the user's profiles give for their keys are among them."""
    keys = [profile.api_key_env for profile in load_profiles().values() if profile.api_key_env]
    return list(dict.fromkeys([*f"{_SERVICES} {_OWN} {_LIBRARIES}".split(), *keys]))
