from tictacflow.support.deadline import Deadline


def test_a_part_of_the_work_never_outlasts_the_whole():
    whole = Deadline.after(100)
    assert whole.within(1000).end == whole.end
    assert whole.within(1).end < whole.share(0.5).end < whole.end
