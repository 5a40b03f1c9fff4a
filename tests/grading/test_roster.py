import pytest

from batch._grading.roster import enrol, read_roster
from batch._grading.students import Submission


@pytest.mark.parametrize(
    "text",
    [
        "First Learner\nSecond Learner\n",
        "1. First Learner\n\n2. Second Learner\n",
        "Learner, First\nLearner, Second\n",
        "11,First Learner,first@example.org\n12,Second Learner,second@example.org\n",
        "Group 7\n№;Фамилия;Имя;Группа\n1;Learner;First;7\n2;Learner;Second;7\n",
        'Student,ID,Section\n    Points Possible,,\n"Learner, First",11,A\n"Learner, Second",12,A\n',
        "sep=;\nname;email\nFirst Learner;a@example.org\nSecond Learner;b@example.org\n;\n",
        "First name\tSurname\nFirst\tLearner\nSecond\tLearner\n",
    ],
)
def test_a_roster_in_any_form_finds_who_sent_work_and_who_did_not(text):
    students, notices = enrol([Submission("learnerfirst", late=True)], read_roster(text))
    assert [(set(each.name.replace(",", "").split()), each.late) for each in students] == [
        ({"First", "Learner"}, True),
        ({"Second", "Learner"}, False),
    ]
    assert [notice.code for notice in notices] == ["sent-nothing"]


def test_an_id_tells_namesakes_apart():
    students, _ = enrol([Submission("learner", "2", late=True)], read_roster("name,id\nLearner,1\nLearner,2\n"))
    assert {each.id: each.late for each in students} == {"1": False, "2": True}


def test_a_number_that_many_share_is_no_id():
    students, notices = enrol([Submission("stranger", "7")], read_roster("One,7\nTwo,7\n"))
    assert [each.name for each in students] == ["stranger", "One", "Two"]
    assert notices[0].code == "not-on-roster"


def test_a_role_in_every_row_is_no_header():
    assert [each.name for each in read_roster("One,student\nTwo,student\n")] == ["One", "Two"]


def test_a_row_number_does_not_swap_two_named_students():
    sent = [Submission("Learner One", "1", late=True), Submission("Learner Two", "2")]
    students, _ = enrol(sent, read_roster("1,Learner Two\n2,Learner One\n"))
    assert {each.name: each.late for each in students} == {"Learner One": True, "Learner Two": False}
