package security

import (
	"path"
	"slices"
	"strings"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/read/format"
	"github.com/topicvet/topicvet/internal/read/tree"
	"github.com/topicvet/topicvet/internal/support/few"
	"github.com/topicvet/topicvet/internal/support/lazy"
)

// loginReader takes no file, because a login does not show that the file's names were read.
var loginReader = format.Reader{
	Name: "login",
	Keywords: []string{
		"sasl", "SASL", "Sasl", "jaas", "JAAS", "ecretName", "secretKeyRef", "secretRef", "KafkaConnect", "KafkaAccess",
		"superUsers", "super.users", "SUPER_USERS", "allow.everyone", "ALLOW_EVERYONE",
	},
	Wants: func(in *format.Input) bool { return mayHaveLogins(in.File.Text) },
	Properties: func(settings inventory.Settings, in *format.Input) bool {
		readSettings(settings, inventory.Login{Partial: isEmbedded(in) || hasProfiles(in.File)}, in)
		return false
	},
	Document: func(root *tree.Node, in *format.Input) bool {
		if root != in.Documents[0] || !mayHaveLogins(in.File.Text) {
			return false
		}
		isPartial := isEmbedded(in) || !inventory.IsApplicationConfig(in.Name) || len(in.Documents) > 1 || hasProfiles(in.File)
		for _, document := range in.Documents {
			readDocument(document, inventory.Login{Partial: isPartial}, in)
		}
		return false
	},
}

func mayHaveLogins(text string) bool {
	return format.SaysKafka(text) ||
		few.ContainsAny(text, "jaas", "JAAS", "bootstrap.servers", "BOOTSTRAP_SERVER", "super.users", "allow.everyone")
}

func isEmbedded(in *format.Input) bool { return in.Name != in.File.Path }

// hasProfiles reports whether some settings may replace others. Quarkus's "dev" and "test" are never deployed.
func hasProfiles(file *inventory.File) bool {
	isProfileFile := strings.HasPrefix(path.Base(file.Path), "application-")
	deployed := strings.NewReplacer("%dev", "", "%test", "").Replace("\n" + file.Text)
	return isProfileFile || few.ContainsAny(deployed, "\n%", "\n\"%", "\n'%", "\n#---")
}

func readDocument(document *tree.Node, login inventory.Login, in *format.Input) {
	services := document.Get("services").Entries()
	switch {
	case document.Get("apiVersion") != nil && document.Get("kind") != nil:
		readResource(document, in)
	case document.Get("connector.class") != nil, document.Get("config", "connector.class") != nil:
		readApplication(inventory.ConnectorApplication, document.Scalar("name"), document.Settings(), in)
	case slices.ContainsFunc(services, func(service tree.Pair) bool { return service.Value.Get("environment") != nil }):
		for _, service := range services {
			readApplication(inventory.ComposeApplication, service.Key, service.Value.Get("environment").Variables(), in)
		}
	default:
		readSettings(document.Settings(), login, in)
	}
}

func readApplication(kind inventory.ApplicationKind, name inventory.Value, settings inventory.Settings, in *format.Input) {
	if application := inventory.NewApplication(kind, name); application != nil {
		readSettings(settings, inventory.Login{Application: application}, in)
	}
}

var (
	jaasUser = lazy.Regexp(`\busername\s*=\s*\\?(?:"([^"\\]*)\\?"|'([^']*)'|([^\s;"']+))`)
	userKey  = lazy.Regexp(`(sasl\.?(plain\.|scram\.)?|jaas\.options\.)user(\.?name)?$`)
	// otherClient is in the key of a login that is not for the application's own records.
	otherClient = lazy.Regexp(`(^|\.)(admin|listener\.name|ldap|interceptor|metrics|reporter|license|schema\.?registry)\.`)
	// oneOfSeveral is in the key of a login for one channel, binder or store.
	oneOfSeveral = lazy.Regexp(`\.(incoming|outgoing|binders|bindings|history)\.|confluent\.topic\.`)
	dotted       = strings.NewReplacer("_", ".", "-", ".", ":", ".", "[", ".", "]", "")
)

// readSettings records each login as a copy of base, and the users that a broker exempts from ACLs.
func readSettings(settings inventory.Settings, base inventory.Login, in *format.Input) {
	var values map[string]string
	for _, setting := range settings {
		key, user := strings.ToLower(dotted.Replace(setting.Key.Text)), strings.TrimSpace(setting.Value.Text)
		switch {
		case strings.HasSuffix(key, "super.users"):
			exempt(strings.Split(user, ";"), in)
			continue
		case strings.HasSuffix(key, "allow.everyone.if.no.acl.found") && !strings.EqualFold(user, "false"):
			exempt([]string{inventory.AnyPrincipal}, in)
			continue
		case !few.ContainsAny(key, "sasl", "jaas"), otherClient().MatchString(key),
			strings.HasPrefix(key, "%dev."), strings.HasPrefix(key, "%test."):
			continue
		case strings.HasSuffix(key, "jaas.config"):
			user = userOfJAAS(user)
		case !userKey().MatchString(key):
			continue
		}
		if strings.HasPrefix(user, "${") && strings.HasSuffix(user, "}") {
			if values == nil {
				values = byKey(settings)
			}
			user = values[user[2:len(user)-1]]
		}
		login := base
		login.At = setting.Key.Span
		login.Principal = inventory.UserPrincipal(user)
		login.Only = sideOf(key)
		login.Partial = base.Partial || oneOfSeveral().MatchString(key)
		in.Logins = append(in.Logins, login)
	}
}

func byKey(settings inventory.Settings) map[string]string {
	values := map[string]string{}
	for _, setting := range settings {
		if !inventory.IsSecretKey(setting.Key.Text) {
			values[setting.Key.Text] = strings.TrimSpace(setting.Value.Text)
		}
	}
	return values
}

// userOfJAAS returns "" for a login without a user name, such as OAuth's.
func userOfJAAS(config string) string {
	found := jaasUser().FindStringSubmatch(config)
	if found == nil {
		return ""
	}
	return strings.Join(found[1:], "")
}

func sideOf(key string) inventory.Access {
	key = "." + key
	switch {
	case few.ContainsAny(key, ".consumer.", ".incoming."):
		return inventory.Read
	case few.ContainsAny(key, ".producer.", ".outgoing."):
		return inventory.Write
	}
	return inventory.UnknownAccess
}

// exempt records super users. One whose name is not known may be anyone.
func exempt(users []string, in *format.Input) {
	for _, user := range users {
		user = strings.TrimSpace(user)
		name := inventory.UserPrincipal(user)
		if name == "" && user != "" {
			name = inventory.AnyPrincipal
		}
		in.Principals = append(in.Principals, inventory.Principal{Name: name, Exempt: true})
	}
}
