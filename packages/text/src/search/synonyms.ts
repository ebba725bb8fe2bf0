import { termOf } from './stems.ts';

// A model-written list of words that teams use for the same thing. It stands in for the agent's other wordings
// where there are none, as on the web, and helps a write to find what failed.
const GROUPS = `
price cost fee rate charge $, discount coupon rebate promotion, refund reimburse repay chargeback, invoice bill receipt,
annual yearly, plan tier package, subscription membership, revenue income turnover, profit margin,
budget spend money stipend, funding investment capital fundraise, investor shareholder vc, buy purchase procure,
cheap inexpensive affordable, expensive costly, tax vat, debt loan credit, acquisition merger takeover, contract agreement,
customer client buyer, user member, vendor supplier provider, partner reseller distributor, competitor rival,
lead prospect, nonprofit charity ngo, student school education academic, churn attrition cancellation, retention loyalty,
salary pay wage compensation, bonus reward incentive commission, equity stock share, staff employee worker headcount,
hire recruit, recruiter headhunter, contractor freelancer consultant, candidate applicant, manager supervisor boss,
engineer developer programmer, layoff redundancy dismiss, quit resign, vacation holiday pto, sick ill illness,
parental maternity paternity baby, training learning course, perk benefit, morale engagement satisfaction,
appraisal evaluation assessment, office workplace premises, remote wfh hybrid, travel trip, flight fly airfare,
hotel accommodation, lunch meal food catering, laptop computer macbook hardware, phone mobile smartphone,
meeting call standup, calendar schedule agenda, offsite retreat, conference summit, rent lease, car vehicle,
ad advert advertising, website site homepage, blog article post, ebook whitepaper, newsletter mailing, logo brand,
survey poll questionnaire, testimonial endorsement, press media journalist, email mail, chat messaging, bot chatbot,
support helpdesk, ticket issue, complaint grievance, rude abusive offensive, guide manual documentation docs handbook,
signup register registration, login signin authentication, password credential secret, permission access authorization,
notification alert warn notify, translate localize language, sample demo dummy example, setting configuration preference,
screen page view, menu navigation sidebar, image picture photo, search find lookup, report dashboard analytics,
bug defect fault error, outage downtime incident offline, release deploy ship launch, rollback revert undo,
database db datastore, postgres postgresql, kubernetes k8s, javascript js, repository repo, folder directory,
server host machine node, disk storage, backup snapshot, library dependency, test qa, monitor observability uptime,
domain url address, id identifier, speed performance latency, security vulnerability, privacy gdpr, scam fraud phishing,
legal lawyer counsel, shipping delivery courier, warehouse inventory, shop store, deadline due, goal target objective,
increase raise rise, reduce cut decrease lower shorten, remove delete drop, stop end discontinue retire sunset deprecate,
pause suspend freeze, postpone delay defer, start begin, switch migrate move replace, ban forbid prohibit,
allow permit, require mandatory compulsory, approve authorize, change edit modify update, limit cap quota maximum,
minimum smallest, permanent forever lifetime, old legacy outdated, big large, fast quick, focus concentrate, fix repair`;

const SYNONYMS = new Map<string, string[]>();
for (const group of GROUPS.split(',')) {
  const terms = group.trim().split(/\s+/).map(termOf);
  for (const term of terms)
    SYNONYMS.set(term, [...(SYNONYMS.get(term) ?? []), ...terms.filter((each) => each !== term)]);
}

export function synonymsOf(term: string): readonly string[] {
  return SYNONYMS.get(term) ?? [];
}
