package helm_test

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/tools/txtar"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/read"
	"github.com/topicvet/topicvet/internal/read/format"
	"github.com/topicvet/topicvet/internal/read/walk"
	"github.com/topicvet/topicvet/internal/support/fuzzing"
)

const topicHeader = "---\napiVersion: kafka.strimzi.io/v1beta2\nkind: KafkaTopic\n"

// chartCases reads testdata/charts.txtar. Each case is a folder, whose file "want" has a line for each result.
func chartCases(t testing.TB) map[string]fstest.MapFS {
	archive, err := txtar.ParseFile("testdata/charts.txtar")
	if err != nil {
		t.Fatal(err)
	}
	cases := map[string]fstest.MapFS{}
	for _, file := range archive.Files {
		name, inCase, _ := strings.Cut(file.Name, "/")
		if cases[name] == nil {
			cases[name] = fstest.MapFS{}
		}
		cases[name][inCase] = &fstest.MapFile{Data: bytes.ReplaceAll(file.Data, []byte("TOPIC\n"), []byte(topicHeader))}
	}
	return cases
}

func TestCharts(t *testing.T) {
	for name, files := range chartCases(t) {
		t.Run(name, func(t *testing.T) {
			want := strings.Split(strings.TrimSpace(string(files["want"].Data)), "\n")
			delete(files, "want")
			expect(t, load(t, files, read.Options{}), want...)
		})
	}
}

func load(t testing.TB, files fstest.MapFS, options read.Options) *inventory.Inventory {
	t.Helper()
	if files["c/Chart.yaml"] == nil {
		files["c/Chart.yaml"] = &fstest.MapFile{Data: []byte("name: c\n")}
	}
	inputs, err := new(walk.Search).Folder(format.Place{Tree: files, Entry: ".", Path: "."})
	if err != nil {
		t.Fatal(err)
	}
	found, err := read.Load(inputs, options)
	if err != nil {
		t.Fatal(err)
	}
	found.Sort()
	return found
}

func expect(t *testing.T, found *inventory.Inventory, want ...string) {
	t.Helper()
	var lines []string
	for _, n := range found.Names {
		if n.Role == inventory.Used && n.Evidence == inventory.Likely {
			continue // Another reader has guessed it from a key of the values.
		}
		lines = append(lines, fmt.Sprintf("%s %s%s at %s %q", n.Role, n.Text, n.Cluster(), path.Base(n.File.Path), n.Raw()))
	}
	for _, u := range found.Unchecked {
		lines = append(lines, fmt.Sprintf("unchecked %s at %s: %s", u.Text, path.Base(u.File.Path), u.Reason))
	}
	for _, u := range found.Unreadable {
		lines = append(lines, fmt.Sprintf("unreadable %s: %s", u.At.File.Path, u.Reason))
	}
	slices.Sort(lines)
	if difference := cmp.Diff(want, lines); difference != "" {
		t.Errorf("got:\n%s\n(-want +got):\n%s", strings.Join(lines, "\n"), difference)
	}
}

func chartWith(template string) fstest.MapFS {
	return fstest.MapFS{
		"c/templates/t.yaml": {Data: []byte(template)},
		"c/values.yaml":      {Data: []byte("name: scans\nitems: [a, b]\nmap: {a: 1}\n")},
		"outside.txt":        {Data: []byte("outside")},
	}
}

func topicNamed(name string) string { return topicHeader + "metadata:\n  name: " + name + "\n" }

func TestAChartReachesNothingOutsideItself(t *testing.T) {
	t.Setenv("DEPOT_SECRET", "secret")
	for _, call := range []string{
		`env "DEPOT_SECRET"`, `expandenv "$DEPOT_SECRET"`, `getHostByName "host.invalid"`, `lookup "v1" "Secret" "" ""`,
		`randAlpha 3`, `uuidv4`, `now`, `randInt 1 9`, `shuffle "abc"`, `genPrivateKey "rsa"`, `date "2006" 0`,
	} {
		function, _, _ := strings.Cut(call, " ")
		expect(t, load(t, chartWith(topicNamed("a{{ "+call+" }}")), read.Options{}),
			"unchecked a$("+function+") at t.yaml: its template calls a function whose result is known only when the chart is installed")
	}
	files := chartWith(topicNamed(`a{{ .Files.Get "../outside.txt" }}{{ .Files.Get "/outside.txt" }}{{ ` +
		`len (.Files.Glob "../*").AsConfig }}`))
	expect(t, load(t, files, read.Options{}), `declared a2 at t.yaml "a"`)
}

func TestALimitLeavesLiteralNamesJudged(t *testing.T) {
	const steps, depth = "takes more than the limit of 1 million steps", "nests deeper than the limit of 200 levels"
	for action, limit := range map[string]string{
		`{{ range 100000 }}{{ range 100000 }}{{ end }}{{ end }}`:                            steps,
		`{{ range 400000 }}{{ break }}{{ end }}`:                                            steps,
		`{{ $_ := until 200000 }}`:                                                          steps,
		`{{ range until 2000000000 }}{{ end }}`:                                             steps,
		`{{ $_ := repeat 2000000000 "ab" }}`:                                                steps,
		`{{ $s := "ab" }}{{ range 64 }}{{ $s = print $s $s }}{{ end }}`:                     steps,
		`{{ $l := list 1 }}{{ range 64 }}{{ $l = concat $l $l }}{{ end }}`:                  steps,
		`{{ $s := repeat 99999 "a" }}{{ $_ := replace "a" $s $s }}`:                         steps,
		`{{ $_ := repeat 99999 "\n" | indent 99999 }}`:                                      steps,
		`{{ $_ := regexMatch "(a?){1000}b" (repeat 999999 "a") }}`:                          steps,
		`{{ define "a" }}{{ include "a" . }}{{ end }}{{ $_ := include "a" . }}`:             depth,
		`{{ $_ := set .Values "self" .Values }}{{ $_ := toYaml .Values }}`:                  depth,
		`{{ $_ := set .Values "t" "{{ tpl .Values.t . }\x7d" }}{{ $_ := tpl .Values.t . }}`: depth,
	} {
		found := load(t, chartWith(action+"\n"+topicNamed("literal")+topicNamed("{{ .Values.name }}")), read.Options{})
		expect(t, found, `declared literal at t.yaml "literal"`, "unchecked $(Values.name) at t.yaml: its template "+limit)
	}
}

func packed(t *testing.T, files map[string]string) *fstest.MapFile {
	t.Helper()
	var data bytes.Buffer
	zipped := gzip.NewWriter(&data)
	archive := tar.NewWriter(zipped)
	tree := fstest.MapFS{}
	for name, text := range files {
		tree["feed/"+name] = &fstest.MapFile{Data: []byte(text)}
	}
	for _, err := range []error{archive.AddFS(tree), archive.Close(), zipped.Close()} {
		if err != nil {
			t.Fatal(err)
		}
	}
	return &fstest.MapFile{Data: data.Bytes()}
}

func TestAnArchivePointsAtFilesThatCanBeEdited(t *testing.T) {
	files := fstest.MapFS{
		"c/Chart.yaml":  {Data: []byte("name: c\ndependencies:\n  - name: feed\n")},
		"c/values.yaml": {Data: []byte("feed:\n  given: ours\n")},
		"c/charts/feed-1.0.0.tgz": packed(t, map[string]string{
			"Chart.yaml": "name: feed\n", "values.yaml": "own: theirs\n", "templates/plain.yaml": topicNamed("literal"),
			"templates/t.yaml": topicNamed("{{ .Values.given }}") + topicNamed("{{ .Values.own }}"),
		}),
	}
	expect(t, load(t, files, read.Options{}),
		`declared literal at Chart.yaml "feed"`, `declared ours at values.yaml "ours"`, `declared theirs at Chart.yaml "feed"`)

	files["c/charts/feed-1.0.0.tgz"] = packed(t, map[string]string{"zeros": strings.Repeat("0", 33<<20)})
	expect(t, load(t, files, read.Options{}), "unchecked feed-1.0.0.tgz at Chart.yaml: it is past the limit of 5000 files or 32 MiB")
}

func TestConfiguredAndChosenEnvironments(t *testing.T) {
	files := chartWith(topicNamed("{{ .Values.name }}.{{ .Values.map.a }}"))
	files["envs/base.yaml"] = &fstest.MapFile{Data: []byte("name: base\nmap: {a: 2}\n")}
	files["envs/prod.yaml"] = &fstest.MapFile{Data: []byte("name: prod\n")}
	options := read.Options{HelmValues: func(string) [][]string { return [][]string{{"../envs/base.yaml", "../envs/prod.yaml"}} }}
	expect(t, load(t, files, options),
		`declared prod.2@../envs/base.yaml+../envs/prod.yaml at prod.yaml "prod"`, `declared scans.1@defaults at values.yaml "scans"`)

	options.Environment = "../envs/prod.yaml"
	expect(t, load(t, files, options), `declared prod.1 at prod.yaml "prod"`)
}

func FuzzTemplate(f *testing.F) {
	corpus := fuzzing.NewCorpus(f)
	corpus.Add(topicNamed(`{{ printf "%s-%d" .Values.name (len .Values.items) | lower | quote }}`))
	corpus.Add(`{{ range $k, $v := merge .Values.map (dict "b" 2) }}` + "\n" + topicNamed("{{ $k }}") +
		"{{ toYaml $ | nindent 2 | fromYaml | len | printf \"# %v\" }}\n{{ end }}")
	corpus.Add(`{{ define "n" }}{{ tpl "{{ . }}" . }}{{ end }}{{ if .Release.Name }}` + "\n" +
		topicNamed(`{{ include "n" "a" | replace "a" "b" }}`) + "{{ end }}")
	corpus.Fuzz(func(t *testing.T, template string) error {
		return fuzzing.Inspect(t, load(t, chartWith(template), read.Options{}))
	})
}

// FuzzChart also changes the values, the helpers and the subcharts.
func FuzzChart(f *testing.F) {
	corpus := fuzzing.NewCorpus(f)
	cases := chartCases(f)
	for _, name := range slices.Sorted(maps.Keys(cases)) {
		var files []string
		for _, path := range slices.Sorted(maps.Keys(cases[name])) {
			if path != "want" {
				files = append(files, path, string(cases[name][path].Data))
			}
		}
		corpus.Add(fuzzing.Archive(files...))
	}
	corpus.Fuzz(func(t *testing.T, archive string) error {
		return fuzzing.Inspect(t, load(t, fuzzing.Files(archive), read.Options{}))
	})
}
