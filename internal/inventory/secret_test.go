package inventory

import "testing"

func TestNamesEndAtASecretsKey(t *testing.T) {
	for text, want := range map[string]string{
		"sasl.password=hunter2":        "sasl.password=",
		"a DB_PASS = hunter2":          "a DB_PASS =",
		"a key-password: hunter2":      "a key-password:",
		"ssl.key.password:hunter2":     "ssl.key.password:",
		`{"apiKey":"hunter2"}`:         `{"apiKey":`,
		"sasl.jaas.config=M u=hunter2": "sasl.jaas.config=",
		"amqp://u:hunter2@host":        "amqp://u:",
		"token=${A}hunter2":            "token=",
		"auth:token:refresh":           "auth:token:refresh",
		"compass=north":                "compass=north",
		"password-reset=v1":            "password-reset=v1",
		"env=prod":                     "env=prod",
	} {
		value, inv := (&File{Text: text}).Value(0, len(text)), &Inventory{}
		inv.AddWritten(Name{Value: value})
		inv.Declare(value, Cluster{}, &Declaration{})
		inv.Skip(value, "")
		var got []Value
		for _, name := range inv.Names {
			got = append(got, name.Value)
		}
		for _, unchecked := range inv.Unchecked {
			got = append(got, unchecked.Value)
		}
		for _, v := range got {
			if v.Text != want || v.Raw() != want {
				t.Errorf("%q: got %q written as %q, want %q", text, v.Text, v.Raw(), want)
			}
		}
	}
}

func TestVariablesAreToldFromRegexes(t *testing.T) {
	for want, texts := range map[bool][]string{
		true: {"${a", "{{ a", "$(A), $(B)", "%SEP%", "$SEP", "a, $b", "x$ENV.*", "@a@, @b@", "<source>", "#{a}", "{% if", "<%= a %>"},
		false: {
			"", ".", "$", "%", "a$, b$", "(a$|b)", ".*$(?<!dlq)", `(?<env>a)\k<env>`, `\p{Alpha}+`, "[$A-Z]+", "a{2}", "com.acme.Outer$Policy",
		},
	} {
		for _, text := range texts {
			if OpensVariable(text) != want {
				t.Errorf("%q: want %v", text, want)
			}
		}
	}
}
