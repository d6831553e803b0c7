"""What is left out by name alone, and the reasons under which skips are counted."""

IGNORED = "ignored"
EXCLUDED = "excluded by settings"
DEPENDENCIES = "dependencies"
BUILD_OUTPUT = "build output"
TOOL_DATA = "tool data"
LOCK_FILE = "lock file"
BINARY = "binary"
MINIFIED = "minified"
SECRET = "secret"
TOO_LARGE = "too large"
LINK = "symlink"
SPECIAL = "not a regular file"
UNREADABLE = "unreadable"
BAD_NAME = "unusable name"
WORKTREE = "inner worktree"


def _each(words: str, reason: str) -> dict[str, str]:
    return dict.fromkeys(words.split(), reason)


# Never listed or counted.
INVISIBLE = frozenset({".git", ".hg", ".svn", ".jj", ".bzr", ".codepith"})
# An edit's new bytes wait under this ending until they are renamed into place.
TEMPORARY_SUFFIX = ".codepith-tmp"

FOLDERS = {
    **_each(
        "node_modules bower_components jspm_packages vendor Pods Carthage site-packages __pypackages__ .venv "
        ".yarn .pnpm-store .bundle .eggs .terraform .pixi",
        DEPENDENCIES,
    ),
    **_each(
        "__pycache__ .next .nuxt .output .svelte-kit .angular .astro .docusaurus .parcel-cache .turbo .vite "
        ".build .dart_tool .gradle .serverless DerivedData CMakeFiles htmlcov .nyc_output",
        BUILD_OUTPUT,
    ),
    **_each(
        ".cache .mypy_cache .pytest_cache .ruff_cache .hypothesis .import_linter_cache .tox .nox .idea .vs "
        ".ipynb_checkpoints .sfdx .sf .slimdex .code-search .codegraph .direnv",
        TOOL_DATA,
    ),
}
# A folder is what a file inside it says, whatever its name.
MARKERS = {
    "pyvenv.cfg": DEPENDENCIES,
    "conda-meta": DEPENDENCIES,
    "CMakeCache.txt": BUILD_OUTPUT,
    "CACHEDIR.TAG": TOOL_DATA,
}
# Build output beside a manifest, and often source anywhere else.
BUILD_NAMES = frozenset({"build", "_build", "dist", "out", "target", "obj", "coverage"})
MANIFESTS = (
    *("package.json", "pyproject.toml", "setup.py", "conf.py", "Cargo.toml", "pom.xml", "build.gradle"),
    *("build.gradle.kts", "build.sbt", "CMakeLists.txt", "meson.build", "mix.exs", "pubspec.yaml", ".csproj"),
)

_NAMES = {
    **_each(
        "package-lock.json npm-shrinkwrap.json pnpm-lock.yaml bun.lockb go.sum go.work.sum "
        "packages.lock.json package.resolved .terraform.lock.hcl pylock.toml",
        LOCK_FILE,
    ),
    **_each(".ds_store thumbs.db .coverage", BINARY),
}
_EXTENSIONS = {
    **_each("lock lockfile", LOCK_FILE),
    **_each(
        "png jpg jpeg gif bmp ico icns webp avif heic tif tiff psd mp3 mp4 m4a mov avi mkv webm wav ogg flac "
        "ttf otf woff woff2 eot zip gz tgz bz2 xz zst 7z rar tar jar war aar apk whl egg dmg iso deb rpm pdf "
        "docx xlsx pptx xls ppt odt exe dll so dylib a o rlib pdb class pyc pyo pyd wasm node mo "
        "sqlite sqlite3 parquet npy npz pkl onnx safetensors gguf",
        BINARY,
    ),
}
_MINIFIED_ENDINGS = (".min.js", ".min.mjs", ".min.css", ".js.map", ".mjs.map", ".css.map", ".ts.map")

_SECRET_NAMES = frozenset(
    _each(
        ".envrc .netrc _netrc .npmrc .pypirc .pgpass .htpasswd .git-credentials .dockercfg .dev.vars id_rsa "
        "id_dsa id_ecdsa id_ed25519 id_ecdsa_sk id_ed25519_sk credentials.json secrets.json secrets.yaml "
        "secrets.yml secrets.toml .secrets service-account.json kubeconfig",
        SECRET,
    )
)
_SECRET_ENDINGS = (
    *(".env", ".pem", ".key", ".p8", ".p12", ".pfx", ".ppk", ".jks", ".keystore", ".kdbx", ".tfvars"),
    *(".tfvars.json", ".tfstate", ".aws/credentials", ".docker/config.json", ".kube/config"),
)
_SAMPLE_ENDINGS = (".example", ".sample", ".template", ".dist", ".schema", ".d.ts")
# What editors, merges and people add to the name of a copy.
_COPY_ENDINGS = (
    "~",
    "#",
    ".bak",
    ".backup",
    ".old",
    ".orig",
    ".rej",
    ".save",
    ".swp",
    ".swo",
    ".tmp",
    " copy",
)


def is_secret(path: str) -> bool:
    """Whether files of this name usually hold secrets, or a copy of them. No setting brings them back."""
    path = path.lower()
    folder, slash, name = path.rpartition("/")
    if name.endswith(_COPY_ENDINGS):
        original = next(name.removesuffix(end) for end in _COPY_ENDINGS if name.endswith(end)).lstrip("#")
        # Vim keeps `id_rsa` in `.id_rsa.swp`.
        names = {original, original.removeprefix(".")} if name.endswith((".swp", ".swo")) else {original}
        return any(is_secret(folder + slash + each) for each in names)
    if name.startswith((".env.", ".env-", ".env_")):
        return not name.endswith(_SAMPLE_ENDINGS)
    return name in _SECRET_NAMES or path.endswith(_SECRET_ENDINGS)


def file_reason(lower_name: str) -> str:
    if lower_name.endswith(_MINIFIED_ENDINGS):
        return MINIFIED
    _, dot, extension = lower_name.rpartition(".")
    return _NAMES.get(lower_name) or (_EXTENSIONS.get(extension, "") if dot else "")


def folder_reason(name: str) -> str:
    return BUILD_OUTPUT if name.endswith(".egg-info") else FOLDERS.get(name, "")


def is_usable_name(name: str) -> bool:
    """A name that is not UTF-8 cannot be sent to a client, and a line break in one would forge a hit."""
    return name.isprintable() or not any(c < " " or "\ud800" <= c <= "\udfff" for c in name)
