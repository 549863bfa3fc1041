from patterns.differences import differ_beyond_chance


def test_a_small_difference_is_within_chance():
    assert not differ_beyond_chance(33, 365, 25, 365)


def test_a_doubling_of_many_is_beyond_chance():
    assert differ_beyond_chance(60, 365, 30, 365)


def test_twice_the_count_over_twice_the_exposure_is_no_difference():
    assert not differ_beyond_chance(60, 730, 30, 365)


def test_the_highest_of_many_groups_has_to_stand_out_further():
    assert differ_beyond_chance(17, 1, 6, 1)
    assert not differ_beyond_chance(17, 1, 6, 1, chosen_from=10)
