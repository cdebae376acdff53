package convention

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
)

func TestInfer(t *testing.T) {
	for _, c := range []struct {
		title, fitting, strays string
		// want is the template or preset, and then each vocabulary.
		want string
		// accepts and refuses are names that the inference has not seen.
		accepts, refuses string
	}{
		{
			"versioned events, with a misspelt domain",
			`retail.order.placed.v1 retail.order.placed.v2 retail.order.shipped.v1 retail.gift-card.sold.v1 retail.cart.emptied.v1
			payments.card.charged.v1 payments.refund.issued.v3 payments.payout.sent.v1 payments.card.declined.v1`,
			"paymnets.card.saved.v1 TestTopic tmp_dump retail.orders",
			"{domain}.{entity}.{event}.{version} domain=payments,retail", "retail.stock.counted.v10", "retail.stock.counted hr.staff.hired.v1",
		},
		{
			"domains that do not repeat", "a1.b.c hr.staff.hired crm.lead.won web.page.viewed ads.bid.lost ops.job.run iot.door.opened", "junk",
			"{domain}.{entity}.{event}", "new.thing.made", "new.thing new.Thing.made",
		},
		{
			"one body in many environments",
			"dev.hr.leave prod.hr.leave staging.hr.leave dev.crm.leads prod.crm.leads staging.crm.leads dev.web.clicks prod.web.clicks", "clicks",
			"{environment}.{domain}.{name} environment=dev,prod,staging", "prod.ads.bids", "prdo.hr.leave hr.leave",
		},
		{
			"region, visibility and format",
			"eu-west-1.shop.public.orders.avro us-east-1.shop.private.carts.json eu-west-1.bank.public.loans.avro us-east-1.hr.private.pay.avro", "x_y",
			"{region}.{domain}.{visibility}.{name}.{format} format=avro,json region=eu-west-1,us-east-1 visibility=private,public",
			"us-east-1.ads.public.bids.json", "us-east-1.ads.secret.bids.json",
		},
		{
			"optional last fields",
			"shop.orders shop.orders.retry bank.loans bank.loans.retry hr.leave.v2 web.clicks.v2 ads.bids.dlq crm.leads", "a.b.c.d.e.f Orders",
			"{domain}.{name}[.{detail}][.{version}]", "iot.doors.dlq.v3", "doors",
		},
		{
			"snake case between dots", "shop.order_lines shop.gift_cards bank.loan_offers hr.leave web.page_views", "web.page-hits",
			"{domain}.{name}", "ads.lost_bids", "ads.lost-bids",
		},
		{
			"a company and class names",
			"acme.shop.OrderPlaced acme.shop.OrderPaid acme.bank.LoanMade acme.hr.StaffHired acme.web.PageViewed acme.ads.BidLost", "orders",
			"{prefix}.{domain}.{name} prefix=acme", "acme.crm.LeadWon", "acme.crm.lead-won other.crm.LeadWon",
		},
		{
			"flat snake case", "prod_order_events_v1 prod_user_signups_v1 dev_order_events_v2 prod_card_payment_failures_v1", "order.events",
			"{environment}_{domain}_{name}_{version} environment=dev,prod", "dev_ad_bid_losses_v1", "dev_ad-bids_v1 ad_bids_v1",
		},
		{
			"flat dashes", "order-events user-signups card-payment-failures page-views audit-log", "Temp a.b",
			"{domain}-{name}", "ad-bid-losses", "bids ad_bids",
		},
		{"upper case", "ORDER_EVENTS USER_SIGNUPS CARD_PAYMENT_FAILURES AUDIT_LOG", "test", "{domain}_{name}", "AD_BIDS", "ad_bids"},
		{"bare words", "orders payments users clicks page-views", "Temp", "{name}", "bids", "ad_bids ad.bids"},
		{
			"five fields",
			`shop.till.cart.emptied.v1 shop.till.cart.paid.v1 shop.web-api.page.viewed.v2 bank.core.loan.made.v1 bank.core.loan.repaid.v1
			bank.atm.cash.taken.v1`, "shop.carts", "five-field domain=bank,shop", "bank.atm.card.kept.v1", "hr.core.staff.hired.v1",
		},
		{"bare versions", "shop.till.paid shop.till.paid.1 bank.core.loan-made.2 hr.portal.hired", "x", "internal", "ads.bidder.lost.3", "ads.lost"},
		{"connectors", "shop.connect.pg.orders shop.connect.pg.orders.1 bank.connect.db2.loans.2", "x", "connect", "hr.connect.sap.staff", "hr.core.sap.staff"},
		{"any number of fields", "a.b.v1 a.b.c.v1 a.b.c.d.v1 a.b.c.d.e.v1 a.b.c.d.e.f.v1 g.v1", "X", "recommended", "x.y.v2", "x_y"},
	} {
		t.Run(c.title, func(t *testing.T) {
			names := strings.Fields(c.fitting + " " + c.strays)
			spec, found := Infer(names)
			if got := outline(spec); !found || got != c.want {
				t.Fatalf("got %s (found: %v), want %s", got, found, c.want)
			}
			compiled, err := Compile(spec)
			if err != nil {
				t.Fatal(err)
			}
			for want, list := range map[bool]string{true: c.fitting + " " + c.accepts, false: c.strays + " " + c.refuses} {
				for name := range strings.FieldsSeq(list) {
					if compiled.Matches(name) != want {
						t.Errorf("%s fits: %v, want %v", name, !want, want)
					}
				}
			}
			slices.Reverse(names)
			if again, _ := Infer(names); outline(again) != c.want {
				t.Errorf("in reverse order, got %s", outline(again))
			}
		})
	}
}

func outline(spec Spec) string {
	text := cmp.Or(spec.Preset, spec.Template)
	for _, name := range slices.Sorted(maps.Keys(spec.Fields)) {
		if words := spec.Fields[name].OneOf; words != nil {
			text += " " + name + "=" + strings.Join(words, ",")
		}
	}
	return text
}

func TestInferFindsNoHabit(t *testing.T) {
	for _, names := range []string{"", "a.b c.d", "Orders user_events a.b.c page-views X.Y_z FOO_BAR b/c", "... .. . _ - é/ü", "v1.v1 1.2 a/b {x} [y] ?"} {
		if spec, found := Infer(strings.Fields(names)); found || spec.Preset != "recommended" {
			t.Errorf("%q: got %s (found: %v)", names, outline(spec), found)
		}
	}
}

func TestInferKeepsRareWordsOfALargeCluster(t *testing.T) {
	names := []string{"legal.hold.placed", "legal.hold.lifted"}
	for i := range 3 * mostStudied {
		names = append(names, fmt.Sprintf("%s.thing%d.made", []string{"shop", "bank"}[i%2], i))
	}
	if spec, _ := Infer(names); outline(spec) != "{domain}.{entity}.{event} domain=bank,legal,shop" {
		t.Error(outline(spec))
	}
}
