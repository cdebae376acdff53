package kustomize_test

import (
	"fmt"
	"net"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/txtar"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/read"
	"github.com/topicvet/topicvet/internal/read/format"
	"github.com/topicvet/topicvet/internal/read/walk"
	"github.com/topicvet/topicvet/internal/support/fuzzing"
)

// load searches the files of an archive.
func load(t *testing.T, archive string) *inventory.Inventory {
	t.Helper()
	inputs, err := new(walk.Search).Folder(format.Place{Tree: fuzzing.Files(archive), Entry: ".", Path: "."})
	if err != nil {
		t.Fatal(err)
	}
	inv, err := read.Load(inputs, read.Options{})
	if err != nil {
		t.Fatal(err)
	}
	inv.Sort()
	return inv
}

func placed(v inventory.Value) string { return fmt.Sprintf("%s <%s %s>", v.Text, v.Where(), v.Raw()) }

func describe(inv *inventory.Inventory) string {
	var lines []string
	for _, name := range inv.Names {
		line := placed(name.Value)
		if environment := name.Environment().Name; environment != "" {
			line += " in " + environment
		}
		if d := name.Declaration(); d != nil {
			for _, setting := range d.Settings {
				line += " " + placed(setting.Key) + "=" + placed(setting.Value)
			}
		}
		lines = append(lines, line)
	}
	for _, skipped := range inv.Unchecked {
		lines = append(lines, "unchecked "+skipped.Text+": "+skipped.Reason)
	}
	for _, broken := range inv.Unreadable {
		lines = append(lines, "unreadable "+broken.At.Where())
	}
	return strings.Join(lines, "\n")
}

// overlayCases are each a folder's files, and then a file "want" that describes the result.
func overlayCases(t testing.TB) []txtar.File {
	cases, err := txtar.ParseFile("testdata/overlays.txtar")
	if err != nil {
		t.Fatal(err)
	}
	for i, c := range cases.Files {
		cases.Files[i].Data = []byte(strings.ReplaceAll(string(c.Data), "==", "--"))
	}
	return cases.Files
}

func TestOverlays(t *testing.T) {
	for _, c := range overlayCases(t) {
		t.Run(c.Name, func(t *testing.T) {
			files, want, _ := strings.Cut(string(c.Data), "-- want --\n")
			if diff := cmp.Diff(strings.TrimSpace(want), describe(load(t, files))); diff != "" {
				t.Error(diff)
			}
		})
	}
}

const topicFile = "-- topic.yaml --\napiVersion: kafka.strimzi.io/v1\nkind: KafkaTopic\nmetadata: {name: scans}\nspec: {}\n"

func TestNothingIsFetched(t *testing.T) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	var connections atomic.Int32
	go func() {
		for {
			connection, err := listener.Accept()
			if err != nil {
				return
			}
			connections.Add(1)
			_ = connection.Close()
		}
	}()
	for _, field := range []string{
		"bases: [URL]", "Bases: [URL]", "bases: [URL/team/repository//base?ref=v1]", "components: [URL/team/repository.git]",
		"crds: [URL]", "openapi: {path: URL}", "configurations: [URL]", "replacements: [{path: URL}]", "replacements: [{Path: URL}]",
		"patches: [{path: URL}]", "patches: [{PATH: URL}]", "patchesStrategicMerge: [URL]",
		"patchesJson6902: [{path: URL, target: {name: scans}}]",
		"configMapGenerator: [{name: c, files: [key=URL]}]", "configMapGenerator: [{name: c, envs: [URL], env: URL}]",
		"secretGenerator: [{name: c, files: [URL]}]", "helmCharts: [{name: c, repo: URL, valuesFile: URL}]",
		"generators: [URL]", "transformers: [URL]", "validators: [URL]",
		"transformers: ['{apiVersion: builtin, kind: PatchTransformer, metadata: {name: p}, path: URL}']",
		"transformers: [t.yaml]\n-- t.yaml --\n{apiVersion: builtin, kind: PatchTransformer, metadata: {name: p}, path: URL}",
		"bases: [b]\n-- b/kustomization.yaml --\nresources: [URL]",
	} {
		field = strings.ReplaceAll(strings.ReplaceAll(field, "URL", "http://"+listener.Addr().String()+"/a/b"), "?ref=v1", "")
		inv := load(t, topicFile+"-- kustomization.yaml --\nnamePrefix: eu-\nresources: [topic.yaml]\n"+field+"\n")
		isRead := slices.ContainsFunc(inv.Names, func(name inventory.Name) bool { return strings.HasSuffix(name.Text, "scans") })
		if !isRead || connections.Load() > 0 {
			t.Fatalf("%s: %d connections, and the result is\n%s", field, connections.Load(), describe(inv))
		}
	}
}

func TestBasesThatDoubleAreRefused(t *testing.T) {
	archive := topicFile + "-- k0/kustomization.yaml --\nresources: [../topic.yaml]\nnamePrefix: a\n"
	for i := range 40 {
		archive += fmt.Sprintf("-- k%d/kustomization.yaml --\nresources: [../k%d, ../k%d]\n", i+1, i, i)
	}
	if got := describe(load(t, archive)); !strings.Contains(got, "scans <topic.yaml") || !strings.Contains(got, "limit of 2,000") {
		t.Error(got)
	}
}

func TestReplacementsThatDoubleAreRefused(t *testing.T) {
	const resources = topicFile + "-- map.yaml --\napiVersion: v1\nkind: ConfigMap\nmetadata: {name: m}\ndata: {a: xy, b: xy}\n"
	replacement := func(from, to string) string {
		return "- {source: {kind: ConfigMap, fieldPath: " + from + "}, targets: [{select: {kind: ConfigMap}, " +
			"fieldPaths: [" + to + "], options: {delimiter: '-', index: -1}}]}\n"
	}
	const start = "-- kustomization.yaml --\nresources: [topic.yaml, map.yaml]\nreplacements:\n"
	for name, replacements := range map[string]string{
		"one field":    strings.Repeat(replacement("data.a", "data.a"), 22),
		"two fields":   strings.Repeat(replacement("data.a", "data.b")+replacement("data.b", "data.a"), 16),
		"many targets": replacement("data.a", strings.Repeat("data.a, ", 22)),
		"a wildcard":   replacement("data", "data.*"),
		"a file":       "- path: r.yaml\n-- r.yaml --\n" + strings.Repeat(replacement("data.a", "data.a"), 22),
	} {
		got := describe(load(t, resources+start+replacements))
		if !strings.Contains(got, "scans <topic.yaml") || !strings.Contains(got, "replacements may copy more") {
			t.Errorf("%s: %s", name, got)
		}
	}
	const rename = "source: {kind: ConfigMap, fieldPath: data.a}\ntargets: [{select: {kind: KafkaTopic}, " +
		"options: {delimiter: ., index: -1}}]\n"
	got := describe(load(t, resources+start+strings.Repeat(replacement("data.a", "data.b"), 100)+"- path: r.yaml\n-- r.yaml --\n"+rename))
	if !strings.HasPrefix(got, "xy.scans <") || strings.Contains(got, "unchecked") {
		t.Errorf("replacements that do not double: %s", got)
	}
}

func FuzzOverlay(f *testing.F) {
	corpus := fuzzing.NewCorpus(f)
	for _, c := range overlayCases(f) {
		files, _, _ := strings.Cut(string(c.Data), "-- want --\n")
		if !strings.Contains(files, "https://") { // A remote base is refused.
			corpus.Add(files)
		}
	}
	corpus.Fuzz(func(t *testing.T, archive string) error { return fuzzing.Inspect(t, load(t, archive)) })
}
