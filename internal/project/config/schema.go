package config

import (
	"github.com/topicvet/topicvet/internal/convention"
	"github.com/topicvet/topicvet/internal/kafka/release"
	"github.com/topicvet/topicvet/internal/kafka/topicconfig"
	"github.com/topicvet/topicvet/internal/rules"
)

const (
	aboutConfig = "topicvet uses the nearest .topicvet.yaml or .topicvet.yml, from the working directory up, or the one " +
		"that --config names. Flags override it. A mistake in it is reported with its line, and gives exit status 2. " +
		"Each entry of paths is relative to the config's folder, and covers a file if it matches the file or a folder above it. " +
		"In a glob, * stays within one folder, ** crosses folders, and {a,b} gives a choice. Names from stdin or -n are in no folder."
	aboutExtends = "Local configs that this one adds to, relative to the file that names them. They may extend others, up to 100 files. " +
		"They are merged in order, with this file last: a later value wins, maps are merged key by key, and lists are joined. " +
		"A file that is reached twice counts once, and a cycle is an error. All other paths in them are relative to your own config."
	aboutTopics = "A list of the topics that should exist. The key topicvet marks the format, so the file may have any YAML file name."
)

// A description that ends in "The default is ..." fills the column of defaults in the generated reference.
func configShape() shape {
	paths := listOf("paths", "Globs or folders, relative to this file's folder.", text("", ""))
	return record(
		number("version", "The version of this format: 1.").needed(),
		listOf(extendsKey, aboutExtends, text("", "")),
		text("kafka-version", "The clusters' Kafka version, as in \""+release.Newest.String()+"\". "+
			"The default is all known versions.").orNumber(),
		listOf("exclude", "Paths to skip when a folder is searched, written as in .gitignore. A file that you name is always read.",
			text("", "")),
		listOf("conventions", "A name must follow one of the conventions whose paths cover its file. "+
			"Each has a preset or a template.", record(
			text("preset", "A ready-made convention.", convention.Presets()...),
			text("template", "Named {fields}, literal text and [optional parts]."),
			listOf("applies-to", "The mentions that must follow it. The value used means every mention. The default is declared.",
				text("", "", convention.Declared, convention.Written, convention.Used)),
			mapOf("segments", "What each field of the template or preset may contain. "+
				"The default is lower-case letters and digits, in words joined by dashes.", record(
				listOf("one-of", "The values that the field may have.", text("", "").orNumber()),
				text("pattern", `A regex for the whole field. It may use text, [...], \d, \w, the dot, groups, |, ?, *, + and {n,m}, `+
					"which mean the same in RE2 and Java. Flags, look-around and back-references are refused."),
				text("description", "What the field is for."),
			)),
			paths.called("paths", paths.about+" The default is all names, including those from stdin and -n."),
		)),
		extractorsShape(paths),
		helmShape(),
		listOf("volatile-words", "Words that are likely to become outdated, such as team names.", text("", "")),
		limitsShape("Bounds that every topic must be within. The rule topic-policy reports the others, and stops apply."),
		mapOf("clusters", "Your clusters. Names on different clusters are not compared. "+
			"A file belongs to the first cluster whose paths cover it.", record(
			paths,
			number("max-length", "The provider's limit on the length of a name, if it is lower than Kafka's. The default is 249."),
			limitsShape("The same keys as the general limits. Each min or max replaces the general one, "+
				"for this cluster's files and for all that is applied to it."),
			text("bootstrap-server", "HOST:PORT, for commands that are given --cluster."),
			text("command-config", "A client.properties file, relative to this file's folder."),
		)),
		listOf("streams", "The application.id of topologies that have none in their folder.", record(
			text("application-id", "The application.id.").needed(),
			paths,
		)),
		principalsShape(),
		mapOf("replication-policies", "A template for each custom MirrorMaker policy class.", text("", "As in {topic}.from-{source}.")),
		listOf("require-copy", "Pairs of MirrorMaker aliases: each topic of the first must reach the second.",
			text("", "As in primary:backup.")),
		mapOf("rules", "The severity of each rule, by its id, where it differs from the default.",
			text("", "", "error", "warning", "note", "off"), rules.IDs()...),
		listOf("ignore", "Findings that you have decided to accept: those of one rule, for a name, for some paths, or for both.", record(
			text("rule", "A rule id.", rules.IDs()...).needed(),
			text("name", "A topic name or group id, exactly.").orNumber(),
			paths,
			text("reason", "Why the finding does not matter here.").needed(),
		)),
	).called("", aboutConfig)
}

// topicsShape is for editors only: the format's reader does its own checks.
func topicsShape() shape {
	setting := text("", "")
	setting.types = []string{"string", "number", "boolean", "array"}
	settings := mapOf("config", "Topic settings, as Kafka names them.", setting)
	return record(
		number("topicvet", "The version of this format: 1.").needed(),
		listOf("topics", "The topics that should exist.", record(
			text("name", "The topic's name.").orNumber().needed(),
			text("description", "What the topic contains."),
			text("owner", "The team that is responsible for the topic. It is shown by graph and by check --since."),
			number("partitions", "The number of partitions. The default is the broker's."),
			number("replicas", "The replication factor. The default is the broker's."),
			text("retention", "How long records are kept: 500ms, 45s, 30m, 12h, 7d, 2w or forever. "+
				"It sets retention.ms, so give only one of the two. The default is the broker's."),
			settings.suggesting(topicconfig.Keys()),
		)),
	).called("", aboutTopics)
}

// Schemas are the files that Schema describes.
var Schemas = []string{"config", "topics"}

// Schema returns the JSON Schema of one of Schemas.
func Schema(name string) map[string]any {
	described, title := configShape(), FileNames[0]
	if name == "topics" {
		described, title = topicsShape(), "topics.yaml"
	}
	schema := described.schema()
	schema["$schema"], schema["title"] = "http://json-schema.org/draft-07/schema#", title
	return schema
}
