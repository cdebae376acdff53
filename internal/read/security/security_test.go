package security_test

import (
	"strings"
	"testing"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/read/format"
	"github.com/topicvet/topicvet/internal/read/security"
	"github.com/topicvet/topicvet/internal/read/tree"
	"github.com/topicvet/topicvet/internal/support/fuzzing"
)

func read(text string) *inventory.Inventory {
	file := &inventory.File{Path: "application.yaml", Text: text}
	in := &format.Input{Context: format.Context{Inventory: &inventory.Inventory{}}, File: file, Name: file.Path}
	in.Documents, _ = tree.ParseYAML(file)
	for _, document := range in.Documents {
		for _, reader := range security.Readers {
			reader.Document(document, in)
		}
	}
	return in.Inventory
}

func TestLoginsGiveTheirUser(t *testing.T) {
	const none = "no login"
	for text, want := range map[string]string{
		`kafka.sasl.jaas.config: M required password="p" username="router";`:   "User:router",
		`kafka.sasl.jaas.config: M required username='router' password='p';`:   "User:router",
		`kafka.sasl.jaas.config: M required username=router password=p;`:       "User:router",
		`kafka.sasl.jaas.config: M required username="${NAME:router}";`:        "",
		`kafka.sasl.jaas.config: OAuthBearerLoginModule required clientId="c"`: "",
		`kafka.sasl.jaas.config: ${JAAS}`:                                      "",
		`Kafka: {SaslUsername: router}`:                                        "User:router",
		`{kafka.sasl.username: "${password}", password: hunter2}`:              "",
		`services: {app: {environment: [KAFKA_SASL_USERNAME=router]}}`:         "User:router",
		`spring.kafka.admin.properties.sasl.jaas.config: M username="admin";`:  none,
		`kafka.sasl.mechanism: PLAIN`:                                          none,
	} {
		got := none
		for _, login := range read(text).Logins {
			got = login.Principal
		}
		if got != want {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
}

func FuzzReaders(f *testing.F) {
	corpus := fuzzing.NewCorpus(f)
	const strimzi = "apiVersion: kafka.strimzi.io/v1\nmetadata: {name: a}\n"
	const jikkou = "apiVersion: kafka.jikkou.io/v1\nmetadata: {name: a}\n"
	for _, seed := range []string{
		strimzi + "kind: KafkaUser\nspec: {authorization: {acls: [{resource: {type: topic, name: b}, operation: Read}]}}",
		strimzi + "kind: KafkaMirrorMaker2\nspec: {clusters: [{alias: b, authentication: {type: plain, username: c}}]}",
		strimzi + "kind: KafkaConnector\nspec: {config: {consumer.override.sasl.jaas.config: username=b}}",
		jikkou + "kind: KafkaPrincipalAuthorization\nspec: {roles: [b], acls: [{resource: {type: TOPIC, pattern: c}}]}",
		"{apiVersion: v1, kind: Pod, metadata: {name: kafka}, spec: {volumes: [{secret: {secretName: a}}]}}",
	} {
		corpus.Add(seed)
	}
	corpus.Fuzz(func(t *testing.T, text string) error {
		found := read(strings.ToValidUTF8(text, ""))
		for _, login := range found.Logins {
			if login.At.File == nil {
				t.Error("a login has no place")
			}
		}
		return fuzzing.Inspect(t, found)
	})
}
