(module . (expression_statement (string)) @header)
(module (comment)+ . (expression_statement (string)) @header)
(module (future_import_statement "__future__" @module @first name: (_) @item) @statement)
(import_statement name: (_) @binding) @statement
(import_from_statement module_name: (_) @module name: (_) @item) @statement
(import_from_statement module_name: (_) @module (wildcard_import) @binding) @statement
(block [(import_statement) (import_from_statement)] @statement @aside)
(module
  [(import_statement name: (_) @standard) (import_from_statement module_name: (_) @standard)] @statement
  (#match? @standard "^(abc|argparse|array|ast|asyncio|atexit|base64|binascii|bisect|builtins|bz2|calendar|codecs|collections|concurrent|configparser|contextlib|contextvars|copy|csv|ctypes|dataclasses|datetime|decimal|difflib|email|enum|errno|fcntl|filecmp|fnmatch|fractions|functools|gc|getpass|gettext|glob|graphlib|gzip|hashlib|heapq|hmac|html|http|importlib|inspect|io|ipaddress|itertools|json|keyword|locale|logging|lzma|math|mimetypes|mmap|multiprocessing|numbers|operator|os|pathlib|pickle|pkgutil|platform|pprint|queue|random|re|sched|secrets|select|selectors|shlex|shutil|signal|smtplib|socket|sqlite3|ssl|stat|statistics|string|struct|subprocess|sys|sysconfig|tarfile|tempfile|textwrap|threading|time|timeit|tomllib|traceback|types|typing|unicodedata|unittest|urllib|uuid|warnings|weakref|webbrowser|wsgiref|xml|zipfile|zlib|zoneinfo)\\b"))
