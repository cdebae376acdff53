package inventory

import "testing"

func TestClustersKnownToDiffer(t *testing.T) {
	dev := Environment{Sort: VariableFile, Name: "dev.tfvars"}
	prod := Environment{Sort: VariableFile, Name: "prod.tfvars"}
	otherSort := Environment{Sort: VariableFile + 1, Name: "staging"}
	for _, test := range []struct {
		name string
		a, b Cluster
		want bool
	}{
		{"two ids", Cluster{Scheme: "s", ID: "a"}, Cluster{Scheme: "s", ID: "b"}, true},
		{"two schemes", Cluster{Scheme: "s", ID: "a"}, Cluster{Scheme: "t", ID: "b"}, false},
		{"two environments of unknown clusters", Cluster{Environment: dev}, Cluster{Environment: prod}, true},
		{"two environments in two schemes", Cluster{Scheme: "s", Environment: dev}, Cluster{Scheme: "t", Environment: prod}, true},
		{"one environment", Cluster{Environment: dev}, Cluster{Environment: dev}, false},
		{"an environment and none", Cluster{Environment: dev}, Cluster{}, false},
		{"two sorts of environment", Cluster{Environment: dev}, Cluster{Environment: otherSort}, false},
		{"two instances", Cluster{ID: "a", Instance: "1"}, Cluster{ID: "a", Instance: "2"}, true},
		{"an instance and none", Cluster{ID: "a", Instance: "1"}, Cluster{ID: "a"}, false},
	} {
		if test.a.IsKnownToDiffer(test.b) != test.want || test.b.IsKnownToDiffer(test.a) != test.want {
			t.Errorf("%s: want %v in both directions", test.name, test.want)
		}
	}
}

func TestClusterString(t *testing.T) {
	dev := Environment{Sort: VariableFile, Name: "dev.tfvars"}
	for want, cluster := range map[string]Cluster{
		"":                    {},
		"a":                   {Scheme: "s", ID: "a"},
		"a@2":                 {ID: "a", Instance: "2"},
		"a@dev.tfvars":        {ID: "a", Environment: dev},
		"a@dev.tfvars@stacks": {ID: "a", Environment: dev, Instance: "stacks"},
	} {
		if got := cluster.String(); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
