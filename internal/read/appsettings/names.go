package appsettings

import (
	"cmp"
	"slices"
	"strings"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/support/few"
	"github.com/topicvet/topicvet/internal/text/spelling"
)

// A Search finds the likely names in one set of settings.
type Search struct {
	Settings inventory.Settings
	// Config fills in placeholders.
	Config *Config
	// UsesKafka is asked if the settings themselves mention no system that has topics. It may be nil.
	UsesKafka func() bool
	Flags     inventory.Flags
	// Budget may be shared by the searches of one file, or be nil.
	Budget *Budget
}

// Record adds the names to an inventory, and reports whether there were any.
func (s Search) Record(into *inventory.Inventory) bool {
	before := len(into.Names) + len(into.Unchecked)
	s.Budget = cmp.Or(s.Budget, &Budget{})
	var systems systemsByKey
	for _, setting := range s.Settings {
		if s.Budget.isSpent() {
			break
		}
		key := setting.Key.Text
		meaning, isName := MeaningOf(key)
		isGroupID := !isName && len(key) >= len("groupid") && strings.EqualFold(ID(key[len(parentOf(key)):]), "groupid")
		if !isName && !isGroupID {
			continue
		}
		if systems == nil {
			systems = systemsOf(s.Settings)
		}
		nearest := systems.nearest(key)
		switch {
		case isGroupID && systems[parentOf(key)] == kafkaSystem: // Elsewhere it may be Maven's, or a user's.
			s.record(setting, Meaning{Kind: inventory.Group}, into)
		case isGroupID, s.isLabel(key), IsPermission(key, setting.Value.Text):
		case meaning.SaysKafka, nearest == kafkaSystem, nearest == 0 && s.UsesKafka != nil && s.UsesKafka():
			s.record(setting, meaning, into)
		}
	}
	return len(into.Names)+len(into.Unchecked) > before
}

func (s Search) record(setting inventory.Setting, meaning Meaning, into *inventory.Inventory) {
	id := ID(setting.Key.Text)
	isSurelyOneName := meaning.SaysKafka && (strings.HasSuffix(id, "topic") || strings.HasSuffix(id, "topicname"))
	items := s.Config.items(setting.Value, s.Budget)
	if s.Budget.isSpent() {
		into.Skip(setting.Key, "the file's names come to more than the limit of 4 MiB, so this setting and the later ones are not read")
		return
	}
	var names, doubtful []inventory.Value
	for _, item := range items {
		isName := CouldBeName(item.Text) || isSurelyOneName && couldBeFaultyName(item.Text)
		switch {
		case isPending(item.Text), isName && (meaning.Kind != inventory.Topic || !isOption(setting.Key.Text, item.Text)):
			names = append(names, item)
		case !isName && meaning.Kind == inventory.Topic && mayBeIllegalName(setting.Key.Text, item.Text):
			doubtful = append(doubtful, item)
		default:
			return
		}
	}
	for _, item := range doubtful {
		into.Skip(item, "it is not a legal name in Kafka, and its key does not say whether it is Kafka's topic")
	}
	for _, item := range names {
		into.AddWritten(inventory.Name{
			Value: item, Kind: meaning.Kind, Role: inventory.Used, Access: meaning.Access, Evidence: inventory.Likely, Flags: s.Flags,
		})
	}
}

// isLabel reports whether a "name" stands beside a key that has the topic's real name.
func (s Search) isLabel(key string) bool {
	parent, isName := strings.CutSuffix(key, ".name")
	return isName && (s.Config.has(parent+".topic") || s.Config.has(parent+".topicName"))
}

var (
	roleWords       = setOf("role roles permission permissions scope scopes authorities privileges")
	permissionWords = setOf("topic topics read write rw ro admin create delete describe manage reader writer viewer editor all")
)

// IsPermission recognises what a role may do with topics, as in "roles.topic: topic-write".
func IsPermission(key, value string) bool {
	return roleWords.hasAny(spelling.Words(key)) &&
		!slices.ContainsFunc(spelling.Words(value), func(word string) bool { return !permissionWords[word] })
}

// isPending reports whether text will be a name once its placeholders are filled in.
func isPending(text string) bool {
	return inventory.PlaceholderReason(text) != "" && !strings.Contains(text, "\n") && !inventory.HoldsSecret(text)
}

// systems is a set of the kinds of broker that some settings mention.
type systems uint8

const (
	kafkaSystem systems = 1 << iota
	otherSystem
)

// systemsByKey has what is mentioned anywhere under each key. The top level is "".
type systemsByKey map[string]systems

func systemsOf(settings inventory.Settings) systemsByKey {
	byKey := systemsByKey{}
	for _, setting := range settings {
		key := setting.Key.Text
		mentioned := systemOf(setting)
		if mentioned == 0 && parentOf(key) != "" && otherSystems[strings.ToLower(setting.Value.Text)] {
			byKey[parentOf(key)] |= otherSystem // As in "type: redis".
		}
		for mentioned != 0 && key != "" && byKey[parentOf(key)]&byKey[""]&mentioned == 0 {
			key = parentOf(key)
			byKey[key] |= mentioned
		}
	}
	return byKey
}

func systemOf(setting inventory.Setting) systems {
	value := setting.Value.Text
	if len(value) > maxKeyBytes || strings.Contains(value, " ") { // Prose and scripts mention all sorts of things.
		value = ""
	}
	scheme, _, _ := strings.Cut(strings.TrimPrefix(value, "arn:aws:"), ":")
	switch {
	case MentionsKafka(setting.Key.Text):
		return kafkaSystem
	case few.ContainsAny(setting.Key.Text[len(parentOf(setting.Key.Text)):], topicSpellings...):
		return 0 // Where SNS_TOPIC is spelled out, a plain TOPIC is not SNS's.
	case MentionsKafka(value):
		return kafkaSystem
	case topicBrokers[strings.ToLower(scheme)], topicBrokers.hasAny(spelling.Words(setting.Key.Text)):
		return otherSystem
	}
	return 0
}

// nearest returns what is mentioned at the closest level above a key that mentions anything.
func (byKey systemsByKey) nearest(key string) systems {
	for key != "" {
		key = parentOf(key)
		if mentioned := byKey[key]; mentioned != 0 {
			return mentioned
		}
	}
	return 0
}

func parentOf(key string) string { return key[:max(strings.LastIndexAny(key, ".["), 0)] }

var kafkaSigns = strings.Fields(`kafka Kafka KAFKA redpanda Redpanda REDPANDA :9092 .confluent.cloud
	bootstrap.server bootstrap_server bootstrap-server ootstrapServer BOOTSTRAP_SERVER`)

// MentionsKafka reports whether text names Kafka, its port or its clients' main setting.
func MentionsKafka(text string) bool { return few.ContainsAny(text, kafkaSigns...) }

// Keywords are the words of which every file with a likely name has one.
var Keywords = []string{"topic", "Topic", "TOPIC", "group", "Group", "GROUP"}

var topicSpellings = Keywords[:3]

// MayHaveNames is a cheap test for a file's text. The word "group" alone is too common to count.
func MayHaveNames(text string) bool {
	return len(text) <= MaxBytes && MentionsNames(text)
}

// MentionsNames is MayHaveNames for a text of any size.
func MentionsNames(text string) bool {
	return few.ContainsAny(text, topicSpellings...) || few.ContainsAny(text, groupSigns...) && MentionsKafka(text)
}

var groupSigns = strings.Fields("_GROUP roupId roupID roup_id roup-id roup.id onsumerGroup onsumer_group onsumer-group onsumer.group")
