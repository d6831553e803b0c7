import json

import click

from codepith.cli.options import json_option, named_root, resolve_root, root_option


@click.command("doctor", epilog="Exit status: 0 if all is well, 1 if there is a problem.")
@root_option
@json_option
def command(root: str | None, as_json: bool) -> int:
    """Check the root, settings, index, model, watcher, git and clients. Each problem comes with its fix."""
    from codepith.cli.checks import run_checks

    findings = list(run_checks(resolve_root(root, to_index=False), is_named=bool(named_root(root))))
    if as_json:
        print(json.dumps([finding._asdict() for finding in findings], ensure_ascii=False))
    else:
        for finding in findings:
            mark = (
                click.style("problem", fg="red") if finding.is_problem else click.style("ok     ", fg="green")
            )
            click.echo(f"{mark} {finding.topic}: {finding.text}")
    return int(any(finding.is_problem for finding in findings))
