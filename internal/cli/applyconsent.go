package cli

import (
	"bufio"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/topicvet/topicvet/internal/cluster/plan"
	"github.com/topicvet/topicvet/internal/text/glyph"
	"github.com/topicvet/topicvet/internal/text/prose"
)

const ownedFlag = "include-owned"

var riskUsages = [...]struct {
	kind  plan.RiskKind
	usage string
}{
	{plan.ShorterRetention, "allow a lower retention time or size, which deletes records"},
	{plan.CleanupPolicyChange, "allow a change of cleanup.policy, which can delete records"},
	{plan.MorePartitions, "allow more partitions, which moves keys and cannot be undone"},
}

func riskFlag(kind plan.RiskKind) string { return "allow-" + string(kind) }

// consent is what the user has agreed to on the command line.
type consent struct {
	yes     bool
	allowed [len(riskUsages)]bool
}

func (c *consent) register(command *cobra.Command) {
	flags := command.Flags()
	flags.BoolVarP(&c.yes, "yes", "y", false, "do not ask for confirmation; this does not imply any --allow flag")
	for i, risk := range riskUsages {
		flags.BoolVar(&c.allowed[i], riskFlag(risk.kind), false, risk.usage)
	}
}

// covers sets aside the topics of other tools, and refuses a plan that has a
// risk without its flag.
func (r *applying) covers(p *plan.Plan) error {
	if !r.includesOwned {
		p.SkipOwned()
	}
	var missing []string
	for i, risk := range riskUsages {
		var topics []string
		for _, change := range p.Changes {
			if change.Ready() && change.Has(risk.kind) {
				topics = append(topics, glyph.Quote(change.Topic))
			}
		}
		if len(topics) > 0 && !r.allowed[i] {
			missing = append(missing, fmt.Sprintf("\n  --%s, for %s", riskFlag(risk.kind), prose.And(prose.Few(topics, 3))))
		}
	}
	if len(missing) == 0 {
		return nil
	}
	return errors.New("nothing was changed, as the plan can lose data or move keys. If you intend that, give:" + strings.Join(missing, ""))
}

// confirm asks at the terminal. Only the whole word agrees to a deletion or a risk.
func confirm(p *plan.Plan, address string) bool {
	ready := p.Where((*plan.Change).Ready)
	grave := len(p.Where(func(c *plan.Change) bool { return c.Ready() && (c.Action == plan.Delete || len(c.Risks) > 0) })) > 0
	choices := "[y/N]"
	if grave {
		choices = `This cannot be undone. Type "yes":`
	}
	fmt.Fprintf(stderr, "\nChange %s on %s? %s ", prose.Count(len(ready), "topic"), glyph.Visible(address), choices)
	line, _ := bufio.NewReader(os.Stdin).ReadString('\n')
	answer := strings.ToLower(strings.TrimSpace(line))
	return answer == "yes" || answer == "y" && !grave
}
