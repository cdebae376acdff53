//go:build browser

package main

import (
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/txtar"
)

var folders = flag.String("folders", "", "also compare the page with the command line in these `folders`, separated by commas")

// repository writes testdata/repository.txtar to a folder, as a Git checkout that tracks one ignored file.
func repository(t *testing.T) string {
	t.Helper()
	archive, err := txtar.ParseFile("testdata/repository.txtar")
	if err != nil {
		t.Fatal(err)
	}
	folder := filepath.Join(t.TempDir(), "shop")
	if err := txtar.Write(archive, folder); err != nil {
		t.Fatal(err)
	}
	saved(t, folder, "large.yaml", "apiVersion: kafka.strimzi.io/v1\nkind: KafkaTopic\n"+strings.Repeat("# padding\n", 4<<20))
	track(t, folder, "generated/tracked.topics")
	return folder
}

// track makes a folder a Git repository that tracks a path.
func track(t *testing.T, folder, path string) {
	t.Helper()
	for _, args := range [][]string{{"init", "--quiet"}, {"add", "--force", path}} {
		said, err := exec.Command("git", append([]string{"-C", folder}, args...)...).CombinedOutput()
		if err != nil {
			t.Fatalf("%v\n%s", err, said)
		}
	}
}

func (p *page) dropFolder(folder string) {
	p.t.Helper()
	p.dropOnAnswer(folder)
	p.awaitFolder(filepath.Base(folder))
}

// awaitFolder waits for the check of a folder, which on a busy machine can take longer than waitFor allows.
func (p *page) awaitFolder(name string) {
	p.t.Helper()
	p.waitFor(`document.querySelector("#map")`)
	for start := time.Now(); len(p.texts(".map-stage")) > 0 && time.Since(start) < 3*patience; {
		time.Sleep(200 * time.Millisecond)
	}
	p.sees(".map-verdict h2", name)
}

func (p *page) sameReport(what, got, want string) {
	p.t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		p.t.Errorf("%s (-command +page):\n%.4000s", what, diff)
	}
}

func TestFolderGivesTheResultsOfTheCommand(t *testing.T) {
	folder := repository(t)
	check := commandLine(t, folder)
	want := check("", ".", "--format=json")
	for _, name := range []string{"from/tracked", "from/helm", "from/terraform", "from/code",
		"from/extractor", "large.yaml", `"baselined":1`} {
		if !strings.Contains(want, name) {
			t.Errorf("the fixture does not test %s:\n%s", name, want)
		}
	}
	if strings.Contains(want, "hidden/") {
		t.Errorf("the fixture has a name that should be left out:\n%s", want)
	}

	p := visit(t, "")
	p.set("#names", "typed")
	p.dropFolder(folder)
	p.sameReport("the dropped folder", p.downloaded("JSON", "topicvet.json"), want)
	p.sameReport("the text", p.copied("Copy report"), check("", "."))
	p.sees("#map-details", "shop") // The application at the top has the folder's name.
	p.press("Findings")
	p.sees(".map-findings", "main.py:4")
	p.look("map-findings")

	p.set("#setting-kafkaVersion", "4.0")
	p.set("#setting-convention", "five-field")
	p.sees(".map-summary", "--convention five-field")
	p.sameReport("with settings", p.copied("Copy report"), check("", ".", "--kafka-version=4.0", "--convention=five-field"))
	p.click("#tab-validate")
	p.holds("typed")

	p = visit(t, "#map")
	p.tab.upload(`document.querySelector("#map .folder-input")`, []string{folder})
	p.sees(".map-verdict h2", "shop")
	p.sameReport("the chosen folder", p.downloaded("JSON", "topicvet.json"), want)
}

// pickerOfDrop makes the next dropped folder what the browser's picker gives, which a test cannot open.
const pickerOfDrop = `DataTransferItem.prototype.webkitGetAsEntry = function () {
		const handle = this.getAsFileSystemHandle();
		window.showDirectoryPicker = () => handle;
		window.isPickable = true;
		return null;
	}; true`

func TestLinksAreNamedInEachWayToGiveAFolder(t *testing.T) {
	folder := t.TempDir()
	saved(t, folder, "a.topics", "orders")
	saved(t, folder, "odd:name.topics", "payments")
	saved(t, folder, "list.data", "linked/name")
	for link, target := range map[string]string{"linked.topics": "list.data", "broken.topics": "nothing"} {
		err := os.Symlink(target, filepath.Join(folder, link))
		if err != nil {
			t.Fatal(err)
		}
	}
	track(t, folder, ".")
	for way, give := range map[string]func(*page){
		"drop":  func(p *page) { p.dropOnAnswer(folder) },
		"input": func(p *page) { p.tab.upload(`document.querySelector("#map .folder-input")`, []string{folder}) },
		"picker": func(p *page) {
			eval[bool](p, pickerOfDrop)
			p.dropOnAnswer(folder)
			p.waitFor(`window.isPickable`)
			p.startCheck("Choose a folder")
			p.waitFor(`document.querySelector(".map-stage, .map-verdict")`)
		},
	} {
		t.Run(way, func(t *testing.T) {
			p := visit(t, "#map")
			give(p)
			p.awaitFolder(filepath.Base(folder))
			p.sees(".map-summary .notice", "another result for broken.topics and linked.topics.")
			topics, gaps := p.texts(".map-topic text"), p.texts(".map-summary .notice")
			if slices.Contains(topics, "payments") == strings.Contains(strings.Join(gaps, " "), "odd:name.topics") {
				t.Errorf("a file must be either read or named as a gap. The topics are %q, and the gaps are %q", topics, gaps)
			}
			p.look("map-links")
		})
	}
}

func TestMapSaysThatItTakesNoSingleFile(t *testing.T) {
	p := visit(t, "#map")
	p.dropOnAnswer(saved(t, t.TempDir(), "a.topics", "orders"))
	p.sees("#alerts", "one folder at a time")
}

// pickerOf makes the browser's picker give a folder that records what is listed in it. Listing "slow" never ends.
const pickerOf = `window.listed = [];
	window.pick = (name, content) => window.showDirectoryPicker = async () => handle(name, content);
	const handle = (name, content) => typeof content === "string"
		? { kind: "file", name, getFile: async () => { if (content === "refused") throw new Error(); return new File([content], name) } }
		: { kind: "directory", name, async *values() {
			listed.push(name);
			if (name === "slow") await new Promise(() => {});
			for (const child of Object.entries(content)) yield handle(...child);
		} };
	true`

func (p *page) pick(label, name string, content object) {
	p.t.Helper()
	eval[bool](p, script(`pick(%s, %s); true`, name, content))
	p.startCheck(label)
}

// startCheck presses a button of the map. Unlike press, it does not wait for the check to end.
func (p *page) startCheck(label string) {
	p.t.Helper()
	eval[bool](p, script(`[...document.querySelectorAll("#map button")].find((b) => b.innerText === %s).click(); true`, label))
}

func TestOnlyWantedFoldersAreListed(t *testing.T) {
	p := visit(t, "#map")
	eval[bool](p, pickerOf)
	p.pick("Choose a folder", "top", object{
		".gitignore": "build/", "build": object{"a.topics": "a/b"}, "node_modules": object{"x": object{}},
		".git": object{"objects": object{}}, "src": object{"a.topics": "orders", "b.topics": "refused"},
	})
	p.sees(".map-drawing", "orders")
	listed := eval[[]string](p, `listed`)
	slices.Sort(listed)
	if diff := cmp.Diff([]string{".git", "src", "top"}, listed); diff != "" {
		t.Errorf("the folders that were listed (-want +got):\n%s", diff)
	}
	p.press("Findings")
	p.sees(".map-findings", "src/b.topics")
}

func TestProgressSaysWhyItStandsStill(t *testing.T) {
	p := visit(t, "#map")
	eval[bool](p, `import("./tabs/map/progress.js").then(({ createProgress }) => {
		const { element, show } = createProgress("shop", () => {});
		document.querySelector("#map").replaceChildren(element);
		show({ listed: 9, opened: 3, found: 8, latest: "charts/orders/templates/topics.yaml" });
		return true;
	})`)
	p.sees(".map-stage", "Read 3 of 8 files")
	p.sees(".map-activity", "Working out the names in charts/orders/templates/topics.yaml")
	p.look("map-paused")
}

func TestUncheckedValuesAreNotCountedAsFindings(t *testing.T) {
	p := visit(t, "#map")
	eval[bool](p, pickerOf)
	p.pick("Choose a folder", "top", object{"a.topics": "orders", "application.properties": "spring.kafka.template.default-topic=${TOPIC}"})
	p.awaitFolder("top")
	p.press("Unchecked (1)")
	p.sees(".map-findings", "${TOPIC}")
}

func TestCancelAndABadConfigLoseNothing(t *testing.T) {
	p := visit(t, "#map")
	eval[bool](p, pickerOf)
	p.pick("Choose a folder", "first", object{"a.topics": "orders"})
	p.sees(".map-verdict h2", "first")
	p.pick("Another folder", "second", object{"slow": object{}})
	p.sees(".map-stage", "Searching: 1 folder")
	p.look("map-progress")
	p.press("Cancel")
	p.sees(".map-verdict h2", "first")

	p.pick("Another folder", "third", object{".topicvet.yaml": "version: 1\nextends: [../shared.yaml]"})
	p.sees("#map .cause", "it is outside the folder that you gave")
}

func TestOtherFoldersGiveTheResultsOfTheCommand(t *testing.T) {
	if *folders == "" {
		t.Skip("this test needs -folders")
	}
	for _, folder := range strings.Split(*folders, ",") {
		t.Run(filepath.Base(folder), func(t *testing.T) {
			want := commandLine(t, folder)("", ".", "--format=json")
			p := visit(t, "")
			p.dropFolder(folder)
			p.sameReport("the report", p.downloaded("JSON", "topicvet.json"), want)
			p.look("folder-" + filepath.Base(folder))
		})
	}
}
