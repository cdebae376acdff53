package appsettings

import (
	"errors"
	"path"
	"strings"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/read/decode"
	"github.com/topicvet/topicvet/internal/read/properties"
	"github.com/topicvet/topicvet/internal/read/tree"
)

// MaxBytes is the largest file that is read as settings. A larger one is data.
const MaxBytes = 1 << 20

// ErrUnknownSyntax is returned for a file whose name is not that of a settings file.
var ErrUnknownSyntax = errors.New("it is not a settings file")

type parser func(*inventory.File) (inventory.Settings, error)

var parsers = map[string]parser{
	".yaml": parseYAML, ".yml": parseYAML, ".json": parseJSON, ".properties": properties.ParseForNames,
	".toml": parseTOML, ".ini": parseINI, ".cfg": parseINI, ".conf": parseConf, ".hocon": parseHOCON,
}

func parserFor(name string) parser {
	if known := parsers[strings.ToLower(path.Ext(name))]; known != nil {
		return known
	}
	if IsEnvName(name) {
		return ParseEnv
	}
	return nil
}

// IsEnvName reports whether a file is named as .env, .env.local and kafka.env are.
func IsEnvName(name string) bool {
	base := path.Base(name)
	return strings.HasSuffix(base, ".env") || strings.Contains(base, ".env.") || strings.HasPrefix(base, ".env-") ||
		strings.HasPrefix(base, ".env_")
}

// IsSettingsName reports whether Parse knows a file's syntax by its name.
func IsSettingsName(name string) bool { return parserFor(name) != nil }

// Parse reads YAML, JSON, properties, TOML, INI, HOCON or a .env file. The file's name chooses the syntax.
func Parse(file *inventory.File) (*Config, error) { return parseAs(file.Path, file) }

func parseAs(name string, file *inventory.File) (*Config, error) {
	parse := parserFor(name)
	if parse == nil {
		return nil, ErrUnknownSyntax
	}
	if len(file.Text) > MaxBytes {
		return nil, decode.TooLargeError{Limit: MaxBytes}
	}
	settings, err := parse(file)
	if err != nil {
		return nil, err
	}
	return New(settings), nil
}

func parseYAML(file *inventory.File) (inventory.Settings, error) {
	roots, err := tree.ParseYAML(file)
	return Flatten(roots...), err
}

func parseJSON(file *inventory.File) (inventory.Settings, error) {
	root, err := tree.ParseJSON(file)
	return Flatten(root), err
}

func parseTOML(file *inventory.File) (inventory.Settings, error) {
	root, err := ParseTOML(file)
	return Flatten(root), err
}

// parseConf tries both of the syntaxes that use the extension ".conf".
func parseConf(file *inventory.File) (inventory.Settings, error) {
	settings, err := parseHOCON(file)
	if err != nil && !strings.Contains(file.Text, "{\n") {
		return parseINI(file)
	}
	return settings, err
}

func syntaxError(file *inventory.File, offset int, reason string) error {
	offset = min(offset, len(file.Text))
	return &tree.Error{At: file.Span(offset, offset), Reason: reason}
}
