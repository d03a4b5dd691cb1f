import argparse
from importlib import import_module

parser = argparse.ArgumentParser("./run build", description="Build an installer into dist/.")
parser.add_argument("system", choices=("windows", "linux"))
parser.add_argument("--quick", action="store_true", help="compress fast, for a trial build")
arguments = parser.parse_args()
built = import_module(f"installer.{arguments.system}").build(quick=arguments.quick)
print(f"Built {built} ({built.stat().st_size / 1e6:.0f} MB)")
