"""The command line: usage errors, information, --require, --json and --stats."""
import json
import os

from harness import Case, run

LEVELS = "; Easy\n@.>\n\n; The trap\nKk@K>\n\n@#>\n"


class Options(Case):
    def test_bad_usage(self):
        for args, message in [
                ("", "no plugin is chosen"), ("-p nothing", "no plugin is named 'nothing'"),
                ("-p dungeon", "write --config dungeon"), ("-c hanoi", "write --plugin hanoi"),
                ("-p keydoor -s search.wall=x", "nearest known one is legend.wall"),
                ("-c nothing", "no config is named"), ("--rout3", "nearest is --route"), ("-x", "unknown option -x"),
                ("-p", "needs a value"), ("--json=1", "takes no value"), ("-c a -c b", "only once"),
                ("--list --describe", "only one of"), ("-p hanoi --example x", "cannot go with a FILE"),
                ("-p hanoi -j0", "from 1 to 1024"), ("-p hanoi -j1025", "from 1 to 1024"),
                ("-p hanoi --backend tree", "auto, bitset or hash"), ("-p hanoi --memory-limit 0", "a size"),
                ("-p hanoi --time-limit soon", "a duration"), ("-p hanoi --max-depth -1", "a whole number"),
                ("-p hanoi --require fun", "solvable|no-softlock"), ("-p hanoi --progress 1", "always"),
                ("-p hanoi -s depth", "SECTION.KEY=VALUE"), ("-p hanoi --explore --route", "ignores goals"),
                ("-p hanoi --check-plugin --json", "its own findings"), ("-c dungeon --draw a.txt", "ends in .svg")]:
            with self.subTest(args):
                self.assertFails(run(*args.split(), input="3 1\n"), 2, message)

    def test_what_gates_rule_out(self):
        for option in ("--route", "--explore", "--softlocks", "--max-depth=3", "--require=solvable"):
            self.assertFails(run("-p", "keys9328", "--example", option), 2, "is not possible with keys9328: ")

    def test_information(self):
        self.assertRegex(self.output("--version"), r"\Agridsearch \d+\.\d+\.\d+ ")
        listed = self.output("--list")
        for name in ("keys9328", "moon1194", "keydoor", "tiles", "hanoi", "sokoban", "all-keys-split", "dungeon"):
            self.assertRegex(listed, rf"(?m)^  {name}\b")
        self.assertRegex(self.output("-p", "tiles", "--describe"), r"(?s)tiles\.goal.*blank-first")
        self.assertRegex(self.output("-c", "key-task", "--describe"), 'legend.keys .*default "a-f".*, set to "byrg"')
        self.assertEqual(self.output("-h"), self.output("--help"))

    def test_files_are_read_in_order_and_count_their_own_cases(self):
        first = self.write("first", "3 1\n\n3 2\n")
        records = self.records("-p", "hanoi", first, "-", first, input="; Three\n3 3\n")
        self.assertEqual([(r["file"], r["case"], r["line"], r.get("title"), r["answer"]) for r in records],
                         [(str(first), 1, 1, None, 1), (str(first), 2, 3, None, 3), ("-", 1, 2, "Three", 7),
                          (str(first), 1, 1, None, 1), (str(first), 2, 3, None, 3)])

    def test_plain_output(self):
        self.assertEqual(self.output("-c", "dungeon", "--route", "--softlocks", input=LEVELS),
                         "2\nroute: R R\nsoftlock: none\n4\nroute: L R R R\nsoftlock: 2 L L\n-1\nsoftlock: 0\n")
        self.assertEqual(self.output("-p", "hanoi", "--explore", input="3 1\n4 1\n"), "0 1\n1 2\n\n0 1\n1 3\n")
        self.assertEqual(self.output("-p", "hanoi", "--route", input="3 0\n3 1\n"), "0\nroute:\n1\nroute: 1>3\n")

    def test_require_names_each_level_that_fails(self):
        unsolvable = "gridsearch: -:7: case 3: not solvable\n"
        trap = 'gridsearch: -:5: case 2 "The trap": a soft-lock after 2 moves: L L\n'
        for requirement, message in (("solvable", unsolvable), ("no-softlock", trap + unsolvable)):
            done = run("-c", "dungeon", "--require", requirement, input=LEVELS)
            self.assertEqual((done.returncode, done.stdout, done.stderr), (1, "2\n4\n-1\n", message))
        self.assertEqual(self.output("-c", "dungeon", "--require=no-softlock", input="@>\n"), "1\n")

    def test_a_limit_outranks_a_requirement_and_an_error_both(self):
        args = ("-c", "dungeon", "--require=solvable", "--max-depth=3")
        self.assertEqual(run(*args, input=LEVELS).returncode, 3)
        done = run(*args, input=LEVELS + "\n@?\n\n@>\n")
        self.assertEqual((done.returncode, done.stdout), (2, "2\n?\n-1\n"))

    def test_json_fields(self):
        records = self.records("-c", "dungeon", "--route", "--softlocks", input=LEVELS)
        self.assertEqual([type(record.pop("states")) for record in records], [int] * 3)
        self.assertEqual(records, [
            {"file": "-", "case": 1, "line": 2, "title": "Easy", "status": "solved", "answer": 2,
             "route": ["R", "R"], "softlock": None},
            {"file": "-", "case": 2, "line": 5, "title": "The trap", "status": "solved", "answer": 4,
             "route": list("LRRR"), "softlock": {"moves": 2, "route": ["L", "L"], "cost": 2}},
            {"file": "-", "case": 3, "line": 7, "status": "unsolvable", "answer": -1,
             "softlock": {"moves": 0, "route": [], "cost": 0}}])
        self.assertEqual(self.records("-p", "keys9328", input="1\n1 4\n$.A*\n0\n"),
                         [{"file": "-", "case": 1, "line": 2, "status": "counted", "answer": 1, "states": 2}])
        self.assertEqual(self.records("-p", "hanoi", "--explore", input="3 1\n"),
                         [{"file": "-", "case": 1, "line": 1, "status": "explored", "answer": 3, "states": 3,
                           "layers": [[0, 1], [1, 2]]}])

    def test_stats(self):
        done = run("-p", "hanoi", "--explore", "--stats", "--json", "--backend=hash", input="3 1\n")
        self.assertRegex(done.stderr, r"states 3, transitions 6, depth 1, backend hash, threads 1, time .* s, peak memory")
        self.assertEqual(set(json.loads(done.stdout)["stats"]),
                         {"states", "transitions", "depth", "backend", "threads", "seconds", "peak_memory", "algorithm"})

    def test_titles_and_file_names_stay_text(self):
        path = self.write(os.fsdecode(b"\x1b[2J\xff\n.txt"), b'; "\\\x1b[31m\x7f\xc2\x9b\xe2\x80\xae\xff\xc3\xa9\n@#>\n')
        done = run("-c", "dungeon", "--require=solvable", "--json", path)
        record = json.loads(done.stdout)
        self.assertEqual(record["title"], '"\\\x1b[31m\x7f\x9b\u202e\ufffd\xe9')
        self.assertTrue(record["file"].endswith("\x1b[2J\ufffd\n.txt"))
        self.assertTrue(done.stdout[:-1].isprintable() and done.stderr[:-1].isprintable(), done.stderr)
