package code

import (
	"path"
	"slices"
	"strings"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/read/appsettings"
	"github.com/topicvet/topicvet/internal/read/format"
	"github.com/topicvet/topicvet/internal/support/few"
	"github.com/topicvet/topicvet/internal/support/parallel"
)

var settingsPathWords = strings.Fields(`conf setting application bootstrap kafka topic env default
	properties resources etc .ini .toml`)

// isApplicationSettings reports whether code may look keys up in a file. It goes by the names of the file and its folder.
func isApplicationSettings(file string) bool {
	folder, base := path.Split(strings.ToLower(file))
	return few.ContainsAny(path.Base(folder)+"/"+base, settingsPathWords...) && !strings.Contains(folder, "templates/") &&
		!few.ContainsAny(base, "tsconfig", "values", "schema", "configmap")
}

type settingsFile struct {
	*format.Source
	isRead  bool
	config  *appsettings.Config
	indexed []indexedSetting
}

func (s *settingsFile) read() {
	if s.isRead {
		return
	}
	s.isRead = true
	file := s.File
	if file == nil {
		file, _ = s.OpenUpTo(appsettings.MaxBytes) // Its own readers report a broken file.
	}
	if file == nil {
		return
	}
	isMain := strings.HasPrefix(path.Base(s.Path), "app") || appsettings.IsEnvName(s.Path) || strings.HasSuffix(s.Path, ".conf")
	if isMain || containsWord(file.Text, topicWord) || containsWord(file.Text, kafkaWord) {
		s.config, _ = appsettings.Parse(file)
	}
	if s.config != nil {
		s.indexed = indexSettings(s.config)
	}
}

// settingsFiles are some files of settings, as one index. Each file may be for another environment, so all of them count.
type settingsFiles struct {
	files []*settingsFile
	// defaults are those that code registers.
	defaults inventory.Settings
	// merged is made when it is first needed.
	merged *appsettings.Config
	// byEnding has each setting under the ID of its key, and of each ending of its key.
	byEnding map[string][]*indexedSetting
}

type indexedSetting struct {
	*inventory.Setting
	id string
	// endings are the IDs of the endings of the key, the longest first.
	endings []string
	config  *appsettings.Config
}

func (s *settingsFiles) read() { parallel.Each(len(s.files), func(i int) { s.files[i].read() }) }

func (s *settingsFiles) index() {
	if s.byEnding != nil {
		return
	}
	s.read()
	s.byEnding = map[string][]*indexedSetting{}
	s.add(indexSettings(appsettings.New(s.defaults)))
	for _, file := range s.files {
		s.add(file.indexed)
	}
}

func (s *settingsFiles) add(settings []indexedSetting) {
	for i := range settings {
		setting := &settings[i]
		s.byEnding[setting.id] = append(s.byEnding[setting.id], setting)
		for _, ending := range setting.endings {
			s.byEnding[ending] = append(s.byEnding[ending], setting)
		}
	}
}

func indexSettings(config *appsettings.Config) []indexedSetting {
	indexed := make([]indexedSetting, 0, len(config.Settings))
	for i := range config.Settings {
		key := config.Settings[i].Key.Text
		if inventory.IsSecretKey(key) {
			continue
		}
		if strings.HasSuffix(key, "]") {
			key = key[:max(strings.LastIndexByte(key, '['), 0)]
		}
		indexed = append(indexed, indexedSetting{&config.Settings[i], appsettings.ID(key), endingsOf(key), config})
	}
	return indexed
}

func endingsOf(key string) (ids []string) {
	if !containsWord(key, topicWord) && !containsWord(key, kafkaWord) && !containsWord(key, groupWord) {
		return nil
	}
	separators := ".:"
	if strings.ToUpper(key) == key {
		separators += "_"
	}
	for i := 1; i < len(key); i++ {
		if strings.IndexByte(separators, key[i-1]) >= 0 && key[i] != '_' {
			ids = append(ids, appsettings.ID(key[i:]))
		}
	}
	return ids
}

// together returns the settings of all files, which can fill in each other's placeholders.
func (s *settingsFiles) together() *appsettings.Config {
	if s.merged == nil {
		s.read()
		all := slices.Clone(s.defaults)
		for _, file := range s.files {
			if file.config != nil {
				all = append(all, file.config.Settings...)
			}
		}
		s.merged = appsettings.New(all)
	}
	return s.merged
}

// valuesOf returns settings as text, with their placeholders filled in.
func (s *settingsFiles) valuesOf(settings []*indexedSetting) (values []value) {
	for _, setting := range settings {
		filled := setting.config.Resolve(setting.Value)
		if inventory.PlaceholderReason(filled.Text) != "" {
			filled = s.together().Resolve(setting.Value)
		}
		values = append(values, textOrPartial(filled))
	}
	return values
}

func textOrPartial(written inventory.Value) value {
	if inventory.PlaceholderReason(written.Text) != "" {
		return value{kind: partialValue, Value: written}
	}
	return text(written)
}

// settingsOf returns the places in which a module's keys are looked up, the nearest first.
func (p *project) settingsOf(m *module) []*settingsFiles {
	return []*settingsFiles{&m.own, &m.outermost.shared, &p.loose.own}
}

// setting returns the values of a key. With splits, a list with commas gives its items.
func (r *resolver) setting(m *module, key string, splits bool) (values []value) {
	id := appsettings.ID(key)
	for nearness, files := range r.settingsOf(m) {
		files.index()
		exact := slices.DeleteFunc(slices.Clone(files.byEnding[id]), func(s *indexedSetting) bool { return s.id != id })
		r.steps += len(files.byEnding[id])
		for _, v := range files.valuesOf(exact) {
			// A library module gets its keys from the module that runs it. That cannot be proved, so it justifies no error.
			v.isGuess = nearness > 1 || nearness == 1 && illegalCharacter().MatchString(v.Text)
			if splits {
				values = append(values, splitAtCommas(v)...)
			} else {
				values = append(values, v)
			}
		}
		if len(values) > 0 {
			break
		}
	}
	return values
}

var vagueEndings = wordSet("topic topics topicname topicnames name value group groupid id")

// settingLike returns the setting that a path of names, such as cfg.Kafka.Topic, seems to lead to.
// The longest ending of the path that is the ending of exactly one key decides.
func (r *resolver) settingLike(v value) []value {
	s := r.byFile[v.File]
	if s == nil || v.Text == "" {
		return nil
	}
	isFromSettings := soundsLikeSettings(v.Text)
	if !isFromSettings && !containsWord(v.Text, topicWord) {
		return nil
	}
	for nearness, files := range r.settingsOf(s.module) {
		files.index()
		for ending := v.Text; ending != ""; _, ending, _ = strings.Cut(ending, ".") {
			id := appsettings.ID(ending)
			if vagueEndings[id] && (!isFromSettings || nearness > 0 || isForeign(strings.ToLower(v.Text))) {
				break
			}
			found := files.byEnding[id]
			r.steps += len(found)
			exact := slices.DeleteFunc(slices.Clone(found), func(s *indexedSetting) bool { return s.id != id })
			if len(exact) == 0 && len(found) > 0 &&
				!slices.ContainsFunc(found, func(s *indexedSetting) bool { return s.id != found[0].id }) {
				if !isForeign(strings.ToLower(found[0].Key.Text)) {
					return guessed(splitAll(files.valuesOf(found)))
				}
			}
			if len(exact) > 0 {
				values := splitAll(files.valuesOf(exact))
				return inheriting(values, value{isGuess: nearness > 0 || !isFromSettings || vagueEndings[id]})
			}
		}
	}
	return nil
}

func splitAll(lists []value) (items []value) {
	for _, list := range lists {
		items = append(items, splitAtCommas(list)...)
	}
	return items
}
