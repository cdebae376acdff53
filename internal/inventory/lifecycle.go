package inventory

// Lifecycle is what a change review must know of a declaration, apart from the topic's settings.
type Lifecycle struct {
	// Deployments are all those that give this very declaration. It is nil if the name's cluster says all that is known.
	Deployments []Deployment
	// Step is set if the declaration comes from a Terraform plan.
	Step PlanStep
}

// Deployment is one environment of one Terraform root module, chart or base.
type Deployment struct {
	// Root is the folder of the Terraform root module whose state has the resource, or "".
	Root        string
	Environment Environment
}

// PlanStep says what a Terraform plan does with a declaration.
type PlanStep uint8

// The steps.
const (
	NotInPlan   PlanStep = iota
	AfterPlan            // The plan leaves the topic like this.
	PlanKeeps            // The topic is like this now, and the plan does not delete it.
	PlanDeletes          // The topic is like this now, and the plan deletes or replaces it.
)

// Move is a moved or removed block of Terraform. Its addresses start at the root module.
type Move struct {
	Root, From string
	// To is empty if Terraform forgets the resource and leaves the topic alone.
	To string
}

// IsForeign reports whether the file belongs to another repository, and is only context.
func (f *File) IsForeign() bool { return f.Repository != "" }
