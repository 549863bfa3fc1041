"""The calls for routing rules, teams, marked terms and an event's referrals."""

from dataclasses import fields, replace
from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status, views, viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from pse_reporting.accounts.actions import remove_team, save_team
from pse_reporting.accounts.models import SpecialistTeam, User
from pse_reporting.accounts.queries import Permission
from pse_reporting.events.models import Event
from pse_reporting.events.queries import require_oversight
from pse_reporting.reviews.routes.actions import (
    hand_back,
    refer_event,
    remove_routing_rule,
    save_marks,
    save_routing_rule,
    try_routing_rule,
    withdraw_referral,
)
from pse_reporting.reviews.routes.queries import (
    Conditions,
    Referral,
    RoutingRule,
    marked_terms,
    referrals_shown_to,
    routing_rules,
    specialist_teams,
)
from pse_reporting.taxonomy.models import Term
from pse_reporting.web.shared.api_access import needs, signed_in, valid
from pse_reporting.web.shared.opened_events import event_or_404

_CONDITIONS = [field.name for field in fields(Conditions)]


class RuleConditionsSerializer(serializers.ModelSerializer[RoutingRule]):
    kinds = serializers.ListField(child=serializers.CharField(), required=False)

    class Meta:
        model = RoutingRule
        fields = _CONDITIONS


class RoutingRuleSerializer(RuleConditionsSerializer):
    team = serializers.PrimaryKeyRelatedField(queryset=SpecialistTeam.objects.all(), required=False)
    person = serializers.SlugRelatedField(
        "username",
        queryset=User.objects.all(),
        write_only=True,
        required=False,
        help_text="In place of `team`.",
    )

    class Meta(RuleConditionsSerializer.Meta):
        fields = ["id", "name", "team", "person", *_CONDITIONS, "active"]


class TrialSerializer(serializers.Serializer[Any]):
    since = serializers.DateField()
    until = serializers.DateField()
    events = serializers.IntegerField(help_text="How many were reported on those days.")
    sent = serializers.IntegerField()
    sent_on_a_suggestion = serializers.IntegerField()


class RoutingRuleViewSet(viewsets.ReadOnlyModelViewSet[RoutingRule]):
    queryset = routing_rules()
    serializer_class = RoutingRuleSerializer
    permission_classes = needs(Permission.ADMINISTER)

    def create(self, request: Request) -> Response:
        sent = valid(RoutingRuleSerializer(data=request.data))
        return Response(self._save(RoutingRule(), Conditions(), sent), status.HTTP_201_CREATED)

    def partial_update(self, request: Request, pk: str) -> Response:
        rule = self.get_object()
        sent = valid(RoutingRuleSerializer(data=request.data, partial=True))
        if "person" not in sent:
            sent.setdefault("team", rule.team)
        return Response(self._save(rule, Conditions.of(rule), sent))

    def destroy(self, request: Request, pk: str) -> Response:
        remove_routing_rule(administrator=signed_in(request), rule=self.get_object())
        return Response(status=status.HTTP_204_NO_CONTENT)

    @extend_schema(request=RuleConditionsSerializer, responses=TrialSerializer)
    @action(detail=False, methods=["post"])
    def trial(self, request: Request) -> Response:
        """How many of the events since the start of last month these conditions would have sent."""
        conditions = Conditions(**valid(RuleConditionsSerializer(data=request.data)))
        tried = try_routing_rule(administrator=signed_in(request), conditions=conditions)
        return Response(TrialSerializer(tried).data)

    def _save(self, rule: RoutingRule, conditions: Conditions, sent: dict[str, Any]) -> Any:
        if ("team" in sent) == ("person" in sent):
            raise serializers.ValidationError({"team": ["Give either a team or a person."]})
        rule.name = sent.get("name", rule.name)
        rule.active = sent.get("active", rule.active)
        save_routing_rule(
            administrator=signed_in(self.request),
            rule=rule,
            to=sent.get("team") or sent["person"],
            conditions=replace(conditions, **{name: sent[name] for name in _CONDITIONS if name in sent}),
        )
        return RoutingRuleSerializer(rule).data


class TeamSerializer(serializers.ModelSerializer[SpecialistTeam]):
    name = serializers.CharField(help_text="It is empty for a `person`, who is sent events by name.")
    person = serializers.CharField(source="person.username", read_only=True, allow_null=True)
    members = serializers.SlugRelatedField("username", queryset=User.objects.all(), many=True, required=False)

    class Meta:
        model = SpecialistTeam
        fields = ["id", "name", "person", "members"]


class TeamViewSet(viewsets.ReadOnlyModelViewSet[SpecialistTeam]):
    """Officers read these too, to send an event to one."""

    queryset = specialist_teams().prefetch_related("members")
    serializer_class = TeamSerializer

    def get_permissions(self) -> list[Any]:
        is_reading = self.request.method in ("GET", "HEAD", "OPTIONS")
        [administers] = needs(Permission.ADMINISTER)
        [reviews] = needs(Permission.REVIEW)
        return [(administers | reviews)() if is_reading else administers()]

    def create(self, request: Request) -> Response:
        sent = valid(TeamSerializer(data=request.data))
        team = SpecialistTeam(name=sent["name"])
        save_team(administrator=signed_in(request), team=team, members=sent.get("members", []))
        return Response(TeamSerializer(team).data, status.HTTP_201_CREATED)

    def partial_update(self, request: Request, pk: str) -> Response:
        team = self.get_object()
        sent = valid(TeamSerializer(data=request.data, partial=True))
        team.name = sent.get("name", team.name)
        members = sent.get("members", list(team.members.all()))
        save_team(administrator=signed_in(request), team=team, members=members)
        return self.retrieve(request)

    def destroy(self, request: Request, pk: str) -> Response:
        remove_team(administrator=signed_in(request), team=self.get_object(), confirmed=True)
        return Response(status=status.HTTP_204_NO_CONTENT)


class MarksSerializer(serializers.Serializer[Any]):
    terms = serializers.PrimaryKeyRelatedField(queryset=Term.objects.all(), many=True)


class Marks(views.APIView):
    """The terms that always go to an officer."""

    permission_classes = needs(Permission.ADMINISTER)

    @extend_schema(responses=MarksSerializer)
    def get(self, request: Request) -> Response:
        return Response(MarksSerializer({"terms": marked_terms()}).data)

    @extend_schema(request=MarksSerializer, responses=MarksSerializer)
    def put(self, request: Request) -> Response:
        terms = valid(MarksSerializer(data=request.data))["terms"]
        if set(terms) != set(marked_terms()):
            save_marks(administrator=signed_in(request), terms=terms)
        return self.get(request)


class ReferralSerializer(serializers.ModelSerializer[Referral]):
    team_name = serializers.CharField(source="team")
    sent_by = serializers.CharField(allow_null=True, help_text="It is null where a rule sent it.")
    handed_back_by = serializers.CharField(allow_null=True)

    class Meta:
        model = Referral
        fields = ["team", "team_name", "sent_by", "sent_on", "handed_back_by", "handed_back_on"]


class ReferralChangeSerializer(serializers.Serializer[None]):
    team = serializers.PrimaryKeyRelatedField(queryset=SpecialistTeam.objects.all())
    take_back = serializers.BooleanField(default=False)


class HandBackSerializer(serializers.Serializer[None]):
    note = serializers.CharField(default="", allow_blank=True)


class Referrals(views.APIView):
    permission_classes = needs(Permission.READ_EVENTS)

    @extend_schema(responses=ReferralSerializer(many=True))
    def get(self, request: Request, pk: int) -> Response:
        return _referrals_of(request, event_or_404(request.user, pk))

    @extend_schema(request=ReferralChangeSerializer, responses=ReferralSerializer(many=True))
    def post(self, request: Request, pk: int) -> Response:
        """An officer sends the event to a team, or takes it back."""
        event = event_or_404(request.user, pk)
        officer = signed_in(request)
        require_oversight(officer, event)
        sent = valid(ReferralChangeSerializer(data=request.data))
        if sent["take_back"]:
            withdraw_referral(officer=officer, event=event, team=sent["team"], confirmed=True)
        else:
            refer_event(officer=officer, event=event, team=sent["team"])
        return _referrals_of(request, event)


class HandingBack(views.APIView):
    permission_classes = needs(Permission.READ_EVENTS)

    @extend_schema(request=HandBackSerializer, responses=ReferralSerializer(many=True))
    def post(self, request: Request, pk: int) -> Response:
        event = event_or_404(request.user, pk)
        note = valid(HandBackSerializer(data=request.data))["note"]
        hand_back(specialist=signed_in(request), event=event, note=note)
        return _referrals_of(request, event)


def _referrals_of(request: Request, event: Event) -> Response:
    referrals = [shown.referral for shown in referrals_shown_to(signed_in(request), event)]
    return Response(ReferralSerializer(referrals, many=True).data)
