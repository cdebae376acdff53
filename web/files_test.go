//go:build browser

package main

import (
	"errors"
	"net/http"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

const terraformFile = "resource \"kafka_topic\" \"a\" {\n  name = \"from/terraform\"\n}\n"

func (p *page) upload(paths ...string) {
	p.t.Helper()
	p.tab.upload(`document.querySelector("#upload")`, paths)
}

// dropOnAnswer drops files as far from the editor as the panel allows.
func (p *page) dropOnAnswer(paths ...string) {
	p.t.Helper()
	data := object{"items": []object{}, "files": paths, "dragOperationsMask": 1}
	for _, step := range []string{"dragEnter", "dragOver", "drop"} {
		p.send("Input.dispatchDragEvent", object{"type": step, "x": 1000, "y": 400, "data": data})
	}
}

func (p *page) requested() []string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return slices.Clone(p.requests)
}

func TestFilesAreDroppedAndUploaded(t *testing.T) {
	p, folder := visit(t, ""), t.TempDir()
	p.set("#names", "a.b")
	p.dropOnAnswer(saved(t, folder, "utf16.txt", "\xff\xfea\x00_\x00b\x00\r\x00\n\x00"))
	p.sees("[data-rule=metric-collision]", "utf16.txt:1")
	fullEngineRequest := "GET " + subPath + fullEngine
	if slices.Contains(p.requested(), fullEngineRequest) {
		t.Error("the full engine was fetched before it was needed")
	}
	p.upload(saved(t, folder, "main.tf", terraformFile), saved(t, folder, ".topicvet.yaml", "version: 1\nrules: {metric-collision: note}"))
	p.sees("#answer h3", "1 error and 2 notes in 3 topics")
	if !slices.Contains(p.requested(), fullEngineRequest) {
		t.Error("Terraform was read without the full engine")
	}
	p.look("validate-files")
	p.press("Remove main.tf")
	p.sees("#answer h3", "2 notes in 2 topics")
}

func TestUnreadableFilesLoseNothing(t *testing.T) {
	p, folder := visit(t, ""), t.TempDir()
	p.set("#names", "typed")
	p.dropOnAnswer(saved(t, folder, "picture.png", "\x89PNG\r\n\x1a\n\x00\x00\x00\x0d"), saved(t, folder, "huge.txt", strings.Repeat("a\n", 9<<20)), folder)
	for _, cause := range []string{"picture.png: ", "16 MiB", "if it is a folder"} {
		p.sees("#alerts", cause)
	}
	p.holds("typed")
	p.shows(".row-name", "typed")
	p.look("validate-bad-files")
}

func TestSpreadsheetAsksForItsColumn(t *testing.T) {
	inEachBrowser(t, func(p *page) {
		p.upload(saved(t, t.TempDir(), "plan.csv", "old,new\na,b\n"))
		p.waitFor(`document.querySelector("#column").checkVisibility()`)
		p.look("validate-column")
		p.set("#column", "new")
		p.shows(".row-name", "b")
	})
}

func TestUploadsAreCheckedTogetherAndTheReportIsDownloaded(t *testing.T) {
	inEachBrowser(t, func(p *page) {
		folder := t.TempDir()
		p.upload(saved(t, folder, "utf16.txt", "\xff\xfea\x00_\x00b\x00\r\x00\n\x00"), saved(t, folder, "list.txt", "a.b"),
			saved(t, folder, "picture.png", "\x89PNG\r\n\x1a\n\x00\x00\x00\x0d"))
		p.sees("[data-rule=metric-collision]", "utf16.txt:1")
		p.sees("#alerts", "picture.png: ")
		p.press("JSON")
		if report := p.downloaded("Download report", "topicvet.json"); !strings.Contains(report, "metric-collision") {
			p.t.Errorf("the download is %s", report)
		}
	})
}

// commandLine builds topicvet, and returns a way to run its check in a folder.
func commandLine(t *testing.T, folder string) func(stdin string, args ...string) string {
	binary := filepath.Join(t.TempDir(), "topicvet")
	if said, err := exec.Command("go", "build", "-o", binary, "../cmd/topicvet").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, said)
	}
	return func(stdin string, args ...string) string {
		command := exec.Command(binary, append([]string{"check", "--all"}, args...)...)
		command.Dir, command.Stdin = folder, strings.NewReader(stdin)
		out, err := command.Output()
		if exit, ok := errors.AsType[*exec.ExitError](err); err != nil && (!ok || exit.ExitCode() != 1) {
			t.Fatalf("topicvet check %q: %v", args, err)
		}
		return string(out)
	}
}

func TestReportsEqualTheCommandLines(t *testing.T) {
	folder := t.TempDir()
	check := commandLine(t, folder)
	same := func(what, page, command string) {
		t.Helper()
		if diff := cmp.Diff(command, page); diff != "" || command == "" {
			t.Errorf("%s (-command +page):\n%s", what, diff)
		}
	}

	p := visit(t, "")
	p.set("#names", mixedNames)
	same("the text report", p.copied("Copy report"), check(mixedNames, "-"))
	p.press("JSON")
	p.look("validate-json")
	for _, text := range []string{
		mixedNames,
		`["", "..", "😀\u200b"]`,
		"apiVersion: kafka.strimzi.io/v1beta2\nkind: KafkaTopic\nmetadata:\n  name: My_Topic\nspec:\n  config: {retention.ms: soon}",
		"spring.kafka.consumer.group-id=a b\nspring.kafka.template.default-topic=a/b",
		`{"format_version": "1.0", "values": {"root_module": {"resources": [
			{"address": "kafka_topic.a", "mode": "managed", "type": "kafka_topic", "name": "a", "values": {"name": "a/b"}}]}}}`,
		terraformFile,
		"rare\u16a0",
	} {
		// Each starts from the small engine, and must know if it needs the full one.
		fresh := visit(t, "")
		fresh.press("JSON")
		fresh.set("#names", text)
		fresh.shows(".json", check(text, "-", "--format=json"))
	}

	p.set("#names", mixedNames)
	p.set("#setting-kafkaVersion", "4.0")
	p.set("#setting-convention", "five-field")
	p.set("#setting-existing", "marketing_clicks")
	saved(t, folder, "existing-topics.txt", "marketing_clicks")
	p.upload(saved(t, folder, "plan.csv", "\xef\xbb\xbftopic;owner\r\nCRM.customers.v1;me\r\n"), saved(t, folder, "main.tf", terraformFile))
	p.sees(".json", "main.tf")
	same("the download", p.downloaded("Download report", "topicvet.json"), check(mixedNames, "-", "plan.csv", "main.tf", "--format=json",
		"--kafka-version=4.0", "--convention=five-field", "--existing=existing-topics.txt"))
}

func TestCompanysPageAgreesWithItsConfig(t *testing.T) {
	folder, output := t.TempDir(), t.TempDir()
	err := run([]string{
		"-o", output, "--existing-date", "2026-01-31", "--existing", saved(t, folder, "cluster.txt", "retail_order"),
		"--config", saved(t, folder, "ours.yaml", "version: 1\nconventions:\n  - template: '{domain}.{entity}'"),
	})
	if err != nil {
		t.Fatal(err)
	}
	p := visitSite(t, http.FileServer(http.Dir(output)), "")
	p.set("#names", "retail.order\nretail\nretail.refund")
	p.shows(".row .badge", "Refused by the broker", "Against the convention", "Fine")
	p.shows("#open-existing", "As of 2026-01-31")
	p.look("company")
}

func TestEachHeavyReaderFetchesTheFullEngine(t *testing.T) {
	for name, c := range map[string]struct{ text, rule string }{
		"create.sh": {"kafka-topics.sh --create --topic a/b\n", "illegal-character"},
		"app.py":    {"from kafka import KafkaConsumer\nKafkaConsumer('a/b')\n", "illegal-character"},
		"nais.yaml": {
			"apiVersion: kafka.nais.io/v1\nkind: Topic\nmetadata: {name: b, namespace: a/b}\nspec: {pool: dev}\n", "illegal-character",
		},
		"user.yaml": {"apiVersion: kafka.strimzi.io/v1\nkind: KafkaUser\nmetadata: {name: u}\nspec:\n  authorization:\n    type: simple\n" +
			"    acls: [{resource: {type: topic, name: a-*}, operations: [Read]}]\n", "acl-wildcard"},
	} {
		t.Run(name, func(t *testing.T) {
			inEachBrowser(t, func(p *page) {
				p.upload(saved(t, t.TempDir(), name, c.text))
				p.sees("[data-rule="+c.rule+"]", c.rule)
			})
		})
	}
}
