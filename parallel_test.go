package topicvet_test

import (
	"fmt"
	"runtime"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// sharedFiles are those that the readers of several services need at the same time.
const sharedFiles = `-- .topicvet.yaml --
version: 1
extractors: [{paths: ["**/*.lua"], regex: 'on "(.+)"', as: read}]
-- lib/Names.java --
package lib; public class Names { public static final String JAVA = "java/"; }
-- lib/create.sh --
create() { kafka-topics.sh --create --topic "$1"; }
-- lib/topic/main.tf --
variable "name" {}
resource "kafka_topic" "t" { name = "terraform/${var.name}" }
-- lib/base/kustomization.yaml --
resources: [topic.yaml]
-- lib/base/topic.yaml --
{apiVersion: kafka.strimzi.io/v1, kind: KafkaTopic, metadata: {name: base}, spec: {topicName: base}}
`

// serviceFiles have one illegal name for each reader that works in parallel.
const serviceFiles = `-- SERVICE/chart/Chart.yaml --
name: SERVICE
-- SERVICE/chart/values.yaml --
name: helm/SERVICE
-- SERVICE/chart/values-prod.yaml --
name: prod/SERVICE
-- SERVICE/chart/templates/_name.tpl --
{{ define "name" }}{{ .Values.name | lower }}{{ end }}
-- SERVICE/chart/templates/topic.yaml --
apiVersion: kafka.strimzi.io/v1
kind: KafkaTopic
metadata: {name: SERVICE}
spec: {topicName: {{ include "name" . | quote }}}
-- SERVICE/overlay/kustomization.yaml --
resources: [../../lib/base]
patches: [{target: {kind: KafkaTopic}, patch: '[{op: replace, path: /spec/topicName, value: kustomize/SERVICE}]'}]
-- SERVICE/App.java --
package SERVICE; import lib.Names; import org.springframework.kafka.core.KafkaTemplate;
class App { KafkaTemplate<String, String> out;
  @KafkaListener(topics = "${SERVICE.input}") void on(String id) { out.send(Names.JAVA + "SERVICE", id); } }
-- SERVICE/application.yaml --
SERVICE.input: settings/SERVICE
-- SERVICE/worker.py --
import kafka
producer.send("python/SERVICE")
-- SERVICE/setup.sh --
. "$(dirname "$0")/../lib/create.sh"
create shell/SERVICE
-- SERVICE/main.tf --
module "topic" {
  source = "../lib/topic"
  name   = "SERVICE"
}
-- SERVICE/app.lua --
on "extractor/SERVICE"
`

// With the race detector, this test makes the readers' goroutines overlap, which a small example does not.
func TestTheResultDoesNotDependOnTheNumberOfCores(t *testing.T) {
	const services = 24
	var repository strings.Builder
	repository.WriteString(sharedFiles)
	for i := range services {
		repository.WriteString(strings.ReplaceAll(serviceFiles, "SERVICE", fmt.Sprintf("s%d", i)))
	}
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	alone := checkExample(t, repository.String())
	runtime.GOMAXPROCS(8)
	if diff := cmp.Diff(alone, checkExample(t, repository.String())); diff != "" {
		t.Error(diff)
	}
	counts := map[string]int{}
	for _, finding := range alone.Findings {
		if finding.Rule == "illegal-character" {
			reader, _, _ := strings.Cut(finding.Name, "/")
			counts[reader]++
		}
	}
	for _, reader := range strings.Fields("helm prod kustomize java settings python shell terraform extractor") {
		if counts[reader] != services {
			t.Errorf("%d names start with %s/, want %d", counts[reader], reader, services)
		}
	}
}
