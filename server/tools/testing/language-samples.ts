export default () => ({ layout: 'omop' });
