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
	isRead bool
	config *appsettings.Config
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
	if isMain || containsWord(file.Text, "topic") || containsWord(file.Text, "kafka") {
		s.config, _ = appsettings.Parse(file)
	}
}

// settingsFiles are some files of settings, as one index. Each file may be for another environment, so all of them count.
type settingsFiles struct {
	files []*settingsFile
	// defaults are those that code registers.
	defaults inventory.Settings
	merged   *appsettings.Config
	// byEnding has each setting under the ID of its key, and of each ending of its key.
	byEnding map[string][]indexedSetting
}

type indexedSetting struct {
	inventory.Setting
	id     string
	config *appsettings.Config
}

func (s *settingsFiles) index() {
	if s.byEnding != nil {
		return
	}
	s.byEnding = map[string][]indexedSetting{}
	parallel.Each(len(s.files), func(i int) { s.files[i].read() })
	configs := []*appsettings.Config{appsettings.New(s.defaults)}
	for _, file := range s.files {
		if file.config != nil {
			configs = append(configs, file.config)
		}
	}
	var all inventory.Settings
	for _, config := range configs {
		all = append(all, config.Settings...)
		for _, setting := range config.Settings {
			s.add(setting, config)
		}
	}
	s.merged = appsettings.New(all)
}

func (s *settingsFiles) add(setting inventory.Setting, config *appsettings.Config) {
	key := setting.Key.Text
	if inventory.IsSecretKey(key) {
		return
	}
	if strings.HasSuffix(key, "]") {
		key = key[:max(strings.LastIndexByte(key, '['), 0)]
	}
	entry := indexedSetting{setting, appsettings.ID(key), config}
	s.byEnding[entry.id] = append(s.byEnding[entry.id], entry)
	if !containsWord(key, "topic") && !containsWord(key, "kafka") && !containsWord(key, "group") {
		return
	}
	separators := ".:"
	if strings.ToUpper(key) == key {
		separators += "_"
	}
	for i := 1; i < len(key); i++ {
		if strings.IndexByte(separators, key[i-1]) >= 0 && key[i] != '_' {
			ending := appsettings.ID(key[i:])
			s.byEnding[ending] = append(s.byEnding[ending], entry)
		}
	}
}

// valuesOf returns settings as text, with their placeholders filled in.
func (s *settingsFiles) valuesOf(settings []indexedSetting) (values []value) {
	for _, setting := range settings {
		filled := setting.config.Resolve(setting.Value)
		if inventory.PlaceholderReason(filled.Text) != "" {
			filled = s.merged.Resolve(setting.Value)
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
		exact := slices.DeleteFunc(slices.Clone(files.byEnding[id]), func(s indexedSetting) bool { return s.id != id })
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
	if !isFromSettings && !containsWord(v.Text, "topic") {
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
			exact := slices.DeleteFunc(slices.Clone(found), func(s indexedSetting) bool { return s.id != id })
			if len(exact) == 0 && len(found) > 0 && !slices.ContainsFunc(found, func(s indexedSetting) bool { return s.id != found[0].id }) {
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
