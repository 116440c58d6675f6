"""From `make install` to a new plugin that is built, checked, installed and run."""
import os
import shutil

from harness import BUILD, INSTRUMENTED, SANITIZED, SOURCE, Case, execute, run

STANDARD_FOLDERS = ("exec_prefix = ${prefix}", "bindir = ${exec_prefix}/bin", "libdir = ${exec_prefix}/lib",
                    "includedir = ${prefix}/include", "datarootdir = ${prefix}/share", "datadir = ${datarootdir}",
                    "mandir = ${datarootdir}/man")


class Install(Case):
    def shell(self, script):
        done = execute(["sh", "-ec", "unset CFLAGS DESTDIR\n" + script], cwd=self.folder, env={
            "PATH": f"{self.folder}/prefix/bin:{os.environ['PATH']}", "BUILD": str(BUILD),
            "PKG_CONFIG_PATH": f"{self.folder}/prefix/lib/pkgconfig"})
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
        return done.stdout

    def installed(self):
        return [path for path in (self.folder / "prefix").rglob("*") if path.is_file()]

    def test_install_scaffold_and_uninstall(self):
        if not set(STANDARD_FOLDERS) <= set((BUILD / "Makefile").read_text().splitlines()):
            self.skipTest("configured with folders that do not follow the prefix")
        self.shell('make -C "$BUILD" install-strip prefix="$PWD/prefix"')
        for path in self.installed():
            if not INSTRUMENTED:
                self.assertNotIn(bytes(BUILD) + b"/", path.read_bytes(), path)
        self.assertEqual(len([path for path in self.installed() if "/share/man/" in str(path)]),
                         len(list((SOURCE / "man").glob("*.[1-7]"))))
        self.assertEqual(self.shell("echo '@.>' | gridsearch -c dungeon"), "2\n")
        if not SANITIZED:
            self.assertRegex(self.shell(f"""
                cc -o embed '{SOURCE}/tests/bench/embed.c' $(pkg-config --cflags --libs libgridsearch)
                printf '@.>\\n\\n@aA>\\n' | LD_LIBRARY_PATH=prefix/lib ./embed; readelf -d embed"""),
                r"(?s)\A2 5 .*\[libgridsearch.so.1\]")

        self.assertIn(": ok: ", self.shell("gridsearch --new-plugin maze; cd maze; make; make check; make install"))
        self.assertEqual(self.shell("echo 'a@A>' | gridsearch -c maze --route"), "4\nroute: L R R R\n")
        self.assertEqual(self.shell("echo 'a@A>' | gridsearch -c maze -s rules.pocket=0"), "-1\n")
        for compiler in filter(shutil.which, ("g++", "clang++")):
            self.assertEqual(self.shell(f"""
                {compiler} -x c++ -std=c++20 -Wall -Wextra -Werror -shared -fPIC $(pkg-config --cflags gridsearch) -o plus.so maze/maze.c
                echo 'a@A>' | gridsearch -p plus.so"""), "4\n")

        self.shell('make -C "$BUILD" uninstall prefix="$PWD/prefix"')
        self.assertEqual(sorted(path.name for path in self.installed()), ["maze.ini", "maze.so"])
        self.shell('make -C maze uninstall plugindir="$PWD/prefix/lib/gridsearch" configdir="$PWD/prefix/share/gridsearch"')
        self.assertEqual(self.installed(), [])

    def test_an_install_that_was_moved_to_a_folder_with_a_space(self):
        if not set(STANDARD_FOLDERS) <= set((BUILD / "Makefile").read_text().splitlines()):
            self.skipTest("configured with folders that do not follow the prefix")
        self.assertRegex(self.shell("""
            make -C "$BUILD" install prefix="$PWD/old place" >/dev/null; mv 'old place' 'new place'
            unset PKG_CONFIG_PATH; PATH="$PWD/new place/bin:$PATH"
            gridsearch --new-plugin moved; make -C moved check install; echo '@.>' | gridsearch -c moved"""),
            r"(?s): ok: .*\n2\n\Z")
        self.output("--new-plugin", "chooser", cwd=self.folder)
        self.assertIn("place/", self.shell('PKG_CONFIG_PATH="$PWD/new place/lib/pkgconfig" make -n -C chooser'))

    def test_a_new_plugin_builds_against_the_build_folder_too(self):
        self.output("--new-plugin", "my-game", cwd=self.folder)
        self.assertIn(": ok: ", self.shell("unset PKG_CONFIG_PATH; make -C my-game check"))

    def test_nothing_is_overwritten(self):
        (self.folder / "taken").mkdir()
        self.assertFails(run("--new-plugin", "taken", cwd=self.folder), 2, "already exists")
        self.assertEqual(os.listdir(self.folder / "taken"), [])
        for name in ("sokoban", "dungeon"):
            self.assertFails(run("--new-plugin", name, cwd=self.folder), 2, "would replace it")
        for name in ("../up", "", "a b", "x" * 65):
            self.assertFails(run("--new-plugin", name, cwd=self.folder), 2, "cannot be a plugin's name")
