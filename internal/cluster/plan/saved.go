package plan

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
)

const (
	savedKind    = "topicvet-plan"
	savedVersion = 1
)

// Saved is a plan as a file holds it.
type Saved struct {
	Kind      string    `json:"kind"`
	Version   int       `json:"version"`
	ClusterID string    `json:"cluster_id"`
	Changes   []*Change `json:"changes"`
	// Ignored has, for a topic, the rules that were silenced where it is declared.
	Ignored map[string][]string `json:"ignored,omitempty"`
}

// Save returns the plan for a later run on one cluster.
func (p *Plan) Save(clusterID string) *Saved {
	saved := &Saved{Kind: savedKind, Version: savedVersion, ClusterID: clusterID, Changes: []*Change{}}
	for _, c := range p.Changes {
		saved.Changes = append(saved.Changes, new(*c))
	}
	return saved
}

// Bytes returns the file.
func (s *Saved) Bytes() ([]byte, error) {
	if s.ClusterID == "" {
		return nil, errors.New("the cluster reports no id, and a saved plan needs one")
	}
	content, err := json.MarshalIndent(s, "", "  ")
	return append(content, '\n'), err
}

// IsSaved reports whether the start of a file is that of a saved plan.
func IsSaved(head []byte) bool {
	return bytes.HasPrefix(bytes.TrimSpace(head), []byte("{")) && bytes.Contains(head, []byte(`"`+savedKind+`"`))
}

// Parse reads a saved plan, and takes nothing that it does not understand.
func Parse(content []byte) (*Saved, error) {
	malformed := func(err error) error { return fmt.Errorf("it is malformed (%w); plan again", err) }
	var header struct {
		Kind    string
		Version int
	}
	switch err := json.Unmarshal(content, &header); {
	case header.Kind != savedKind && !IsSaved(content):
		return nil, errors.New(`it is not a saved plan: make one with "topicvet plan --out FILE"`)
	case err != nil:
		return nil, malformed(err)
	case header.Version > savedVersion:
		return nil, fmt.Errorf("it is version %d of the format, and this topicvet reads version %d: upgrade topicvet", header.Version, savedVersion)
	}
	saved := &Saved{}
	decoder := json.NewDecoder(bytes.NewReader(content))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(saved); err != nil {
		return nil, malformed(err)
	}
	if saved.Kind != savedKind || saved.Version != savedVersion || saved.ClusterID == "" || saved.Changes == nil {
		return nil, malformed(errors.New("it lacks a kind, a version, a cluster_id or changes"))
	}
	seen := map[string]bool{}
	for i, c := range saved.Changes {
		if c == nil || !c.wellFormed() || seen[c.Topic] {
			return nil, malformed(fmt.Errorf("change %d is incomplete, contradicts itself or repeats a topic", i+1))
		}
		seen[c.Topic] = true
	}
	return saved, nil
}

func (c *Change) wellFormed() bool {
	keys := map[string]bool{}
	for _, s := range c.Settings {
		if keys[s.Key] || s.To == nil && c.Action == Create {
			return false
		}
		keys[s.Key] = true
	}
	switch c.Action {
	case Create:
		return c.Before == nil
	case Update:
		return c.Before != nil
	case Delete:
		return c.Before != nil && len(keys) == 0 && c.Partitions == 0 && c.Replicas == 0
	}
	return false
}
