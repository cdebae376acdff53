package cluster

import "context"

// Groups returns the id of every group that the user may see, sorted.
func (c *Client) Groups(ctx context.Context) ([]string, error) {
	var groups []string
	err := c.Call(ctx, "list the groups", func(ctx context.Context) error {
		listed, err := c.Admin.ListGroups(ctx)
		if err == nil {
			groups = listed.Groups()
		}
		return err
	})
	return groups, err
}
