package code

import (
	"strings"
	"testing"
)

func TestTopicsAboutPasswordsAreNames(t *testing.T) {
	const js = "const {Kafka} = require('kafkajs');\nconst producer = new Kafka({}).producer();\n"
	const python = "from kafka import KafkaProducer\nfrom %s import RESET_PASSWORD\nKafkaProducer().send(RESET_PASSWORD, b'')\n"
	const found, withheld = "auth.reset:write", "!${RESET_PASSWORD}"
	object := func(name string) files {
		return files{"a.js": js + "const " + name + " = Object.freeze({auth: {RESET_PASSWORD: 'auth.reset'}});\n" +
			"producer.send({topic: " + name + ".auth.RESET_PASSWORD});"}
	}
	class := func(name string) files {
		return files{"A.java": "import org.springframework.kafka.core.KafkaTemplate;\n" +
			"class " + name + ` { static class Auth { static final String RESET_PASSWORD = "auth.reset"; } }` + "\n" +
			"class A { KafkaTemplate<String, String> out; void run() { out.send(" + name + `.Auth.RESET_PASSWORD, ""); } }`}
	}
	module := func(name string) files {
		return files{name + ".py": "RESET_PASSWORD = 'auth.reset'\n", "a.py": strings.ReplaceAll(python, "%s", name)}
	}
	for name, c := range map[string]struct {
		files files
		want  string
	}{
		"object of topics": {object("TOPICS"), found},
		"other object":     {object("LOGINS"), withheld},
		"class of topics":  {class("KafkaTopics"), found},
		"other class":      {class("TopicAdmin"), withheld},
		"module of topics": {module("topics"), found},
		"script":           {module("create_topics"), withheld},
		"Go package": {files{
			"go.mod": "module shop\n", "topics/auth.go": "package topics\nconst ResetPassword = \"auth.reset\"\n",
			"a.go": "package main\nimport (\n\"shop/topics\"\n\"github.com/segmentio/kafka-go\"\n)\n" +
				"var _ = kafka.Writer{Topic: topics.ResetPassword}\n",
		}, found},
	} {
		inv := readFiles(c.files)
		if got := summary(inv); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
		for _, skipped := range inv.Unchecked {
			if !strings.Contains(skipped.Reason, "named like a password") {
				t.Errorf("%s: the reason is %q", name, skipped.Reason)
			}
		}
	}
}
