"""A plugin of ABI version 1 keeps working: as it was compiled then, and compiled again now."""
from harness import BACKENDS, INCLUDE, SOURCE, Case, compile_plugin, run

FROZEN = SOURCE / "tests/abi/v1"
MARSH = "2\n2 3\n@~>\n.a.\n"


class Abi(Case):
    def test_the_layout(self):
        for include in (FROZEN, INCLUDE):
            compile_plugin(SOURCE / "tests/abi/layout.c", self.folder / "layout.so", include=include)

    def test_every_service(self):
        for include in (FROZEN, INCLUDE):
            plugin = compile_plugin(FROZEN / "marsh.c", self.folder / "marsh.so", include=include)
            for backend in BACKENDS:
                record, = self.records("-p", plugin, "--route", "--backend", backend, input=MARSH)
                self.assertEqual((record["title"], record["answer"], record["route"]), ("Marsh", 3, ["R", "R"]))
            self.assertEqual(self.output("-p", plugin, "-smarsh.extra=2", "--draw", self.folder / "a.svg", input=MARSH), "4\n")
            self.assertIn(">key<", (self.folder / "a.svg").read_text())
            self.assertFails(run("-p", plugin, "-smarsh.extra=10"), 2, "expected less than 10")
            self.assertFails(run("-p", plugin, input="0\n"), 2, "-:1:1: unexpected '0'; expected a cost")
            self.assertFails(run("-p", plugin, input="1\n1 2\n@@\n"), 2, "-:3:2: a second start")

            gated = compile_plugin(FROZEN / "marsh.c", self.folder / "gated.so", "-DGATED", include=include)
            self.assertEqual(self.output("-p", gated, input="1\n1 4\na@~.\n1\n1 4\n.@~a\n"), "4\n2\n")
