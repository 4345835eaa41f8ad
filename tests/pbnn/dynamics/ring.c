#include "support/nets.h"

TEST(connection_numbers_are_the_signum_of_their_weights)
{
    for (uint32_t cn = 0; cn < 8; cn++) {
        uint32_t rule = 0;
        OK(pbnn_cn_rule(cn, &rule, test_err));
        ck_assert_int_eq(pbnn_rule_cn(rule), cn);
        for (unsigned input = 0; input < 8; input++) {
            int sum = 0;
            for (unsigned k = 0; k < 3; k++)
                sum += (cn >> k & 1 ? 1 : -1) * (input >> k & 1 ? 1 : -1);
            ck_assert_int_eq(rule >> input & 1, sum >= 0);
        }
    }
    ck_assert_int_eq(pbnn_rule_cn(30), -1);
}

TEST(bad_networks_are_refused)
{
    pbnn_net *net = NULL;
    FAILS(pbnn_net_new_cn(7, 8, NULL, &net, test_err), PBNN_ERANGE, "0 to 7");
    FAILS(pbnn_net_new_cn(pbnn_max_cells() + 1, 1, NULL, &net, test_err), PBNN_ERANGE, "65537");
    FAILS(pbnn_net_new(3, (uint32_t[]){256}, 1, NULL, &net, test_err), PBNN_ERANGE, "0 to 255");
    FAILS(pbnn_net_new(3, (uint32_t[]){1, 2}, 2, NULL, &net, test_err), PBNN_EINVAL, "2 rules");
    ck_assert_ptr_null(net);
}

TEST(a_network_describes_itself)
{
    pbnn_net *net = NULL;
    OK(pbnn_net_new(3, (uint32_t[]){30, 30, 30}, 3, (uint32_t[]){2, 3, 1}, &net, test_err));
    ck_assert_uint_eq(pbnn_net_rule_count(net), 1);
    ck_assert_uint_eq(pbnn_net_perm(net)[1], 3);
    ck_assert_str_eq(pbnn_net_cell_name(net, 3), "x3");
    ck_assert_ptr_null(pbnn_net_cell_name(net, 0));
    ck_assert_int_eq(pbnn_net_cell_fixed(net, 1), -1);
    pbnn_net_free(net);
}
