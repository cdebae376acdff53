package read

import "github.com/topicvet/topicvet/internal/inventory"

// withLogins adds what a file says about users to its result, which may be nil. No reader takes a file for that alone.
func (r *reading) withLogins(result *inventory.Inventory) *inventory.Inventory {
	if len(r.Logins)+len(r.Principals) == 0 {
		return result
	}
	logins := &inventory.Inventory{Logins: r.Logins, Principals: r.Principals}
	if result != nil {
		logins.Merge(result)
	}
	return logins
}

// claimLogins gives an application the logins that have none yet.
func claimLogins(logins []inventory.Login, application *inventory.Application) {
	for i := range logins {
		if logins[i].Application == nil {
			logins[i].Application = application
		}
	}
}

// filesWithLogins returns the files whose logins are those of their module.
func filesWithLogins(inv *inventory.Inventory) (files []*inventory.File) {
	for _, login := range inv.Logins {
		if login.Application == nil && len(inv.ACLs) > 0 {
			files = append(files, login.At.File)
		}
	}
	return files
}
